<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category, questions in categories %}
  <question type="category">
    <category><text>{{ category }}</text></category>
  </question>
  {% for question in questions %}
  <question type="cloze">
    <name><text>{{ question.name }}</text></name>
    {% for tag, (html, files) in (("questiontext", question.text), ("generalfeedback", question.solution)) %}
    <{{ tag }} format="html">
      <text>{{ html }}</text>
      {% for (folder, name), data in files.items() %}
      <file name="{{ name }}" path="/{{ folder }}/" encoding="base64">{{ data | base64 }}</file>
      {% endfor %}
    </{{ tag }}>
    {% endfor %}
    <defaultgrade>{{ question.points }}</defaultgrade>
    <penalty>0</penalty>
    <hidden>0</hidden>
  </question>
  {% endfor %}
{% endfor %}
</quiz>
