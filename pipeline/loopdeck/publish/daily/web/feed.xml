<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <id>{{ id }}</id>
  <title>{{ feature.title }}</title>
  <subtitle>{{ games }}: a {{ feature.noun }} each day.</subtitle>
  <author><name>{{ feature.imprint or feature.title }}</name></author>
  <generator>{{ generator }}</generator>
  <updated>{{ days[-1].first_moment }}</updated>
  <link rel="self" type="application/atom+xml" href="{{ url }}feed.xml"/>
  <link rel="alternate" type="text/html" href="{{ url }}index.html"/>
{%- for day in days | reverse %}
  <entry>
    <id>{{ day.urn }}</id>
    <title>{{ day.in_words }}{% if day.entry.title %}: {{ day.entry.title }}{% endif %}</title>
    {%- if day.entry.author %}
    <author><name>{{ day.entry.author }}</name></author>
    {%- endif %}
    <updated>{{ day.first_moment }}</updated>
    <link rel="alternate" type="text/html" href="{{ url }}{{ day.page }}"/>
    <summary>A {{ day.deck.genre.title }} {{ day.deck.genre.noun }}, {{ day.entry.puzzle.view.width }} × {{ day.entry.puzzle.view.height }}{% if day.deck.show_grades %}, {{ day.entry.grade.level }}{% endif %}.</summary>
  </entry>
{%- endfor %}
</feed>
