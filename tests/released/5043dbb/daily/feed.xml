<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <id>urn:uuid:77e7f0b8-07f2-54fd-81b2-af9a4c1ba451</id>
  <title>Fences</title>
  <subtitle>A Slitherlink puzzle each day.</subtitle>
  <author><name>Fences</name></author>
  <generator>Loopdeck: export --format daily</generator>
  <updated>2027-01-06T00:00:00+14:00</updated>
  <link rel="self" type="application/atom+xml" href="https://example.org/daily/feed.xml"/>
  <link rel="alternate" type="text/html" href="https://example.org/daily/index.html"/>
  <entry>
    <id>urn:uuid:45ce913d-68a3-549c-916e-6ee66d51c79f</id>
    <title>Wednesday 6 January 2027</title>
    <updated>2027-01-06T00:00:00+14:00</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-06.html"/>
    <summary>A Slitherlink puzzle, 5 × 5.</summary>
  </entry>
  <entry>
    <id>urn:uuid:b2319c29-b9f2-5f47-badc-a2af7b9c3c29</id>
    <title>Tuesday 5 January 2027</title>
    <updated>2027-01-05T00:00:00+14:00</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-05.html"/>
    <summary>A Slitherlink puzzle, 5 × 5.</summary>
  </entry>
  <entry>
    <id>urn:uuid:2493fbce-90a5-5370-8061-5ab617ad51ef</id>
    <title>Monday 4 January 2027</title>
    <updated>2027-01-04T00:00:00+14:00</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-04.html"/>
    <summary>A Slitherlink puzzle, 5 × 5.</summary>
  </entry>
</feed>
