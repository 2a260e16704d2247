<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <id>urn:uuid:77e7f0b8-07f2-54fd-81b2-af9a4c1ba451</id>
  <title>Spring Loops</title>
  <subtitle>A Round Trip chart each day.</subtitle>
  <author><name>Spring Loops</name></author>
  <generator>Loopdeck: export --format daily</generator>
  <updated>2027-01-07T00:00:00Z</updated>
  <link rel="self" type="application/atom+xml" href="https://example.org/daily/feed.xml"/>
  <link rel="alternate" type="text/html" href="https://example.org/daily/index.html"/>
  <entry>
    <id>urn:uuid:d88d0d7f-406a-55db-b48c-a11b1d71f0f6</id>
    <title>Thursday 7 January 2027</title>
    <updated>2027-01-07T00:00:00Z</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-07.html"/>
    <summary>A Round Trip chart, 5 × 4.</summary>
  </entry>
  <entry>
    <id>urn:uuid:48a625bd-790b-5dd8-bc89-47f444227db0</id>
    <title>Wednesday 6 January 2027</title>
    <updated>2027-01-06T00:00:00Z</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-06.html"/>
    <summary>A Round Trip chart, 5 × 4.</summary>
  </entry>
  <entry>
    <id>urn:uuid:7d9cfa08-1ae2-5552-baff-f49b702b9aee</id>
    <title>Tuesday 5 January 2027: Warm-up</title>
    <author><name>A guest</name></author>
    <updated>2027-01-05T00:00:00Z</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-05.html"/>
    <summary>A Round Trip chart, 5 × 4.</summary>
  </entry>
  <entry>
    <id>urn:uuid:a4ae9695-6974-593e-8b6f-1b5dc969d0f8</id>
    <title>Monday 4 January 2027</title>
    <updated>2027-01-04T00:00:00Z</updated>
    <link rel="alternate" type="text/html" href="https://example.org/daily/2027-01-04.html"/>
    <summary>A Round Trip chart, 5 × 4.</summary>
  </entry>
</feed>
