<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for question in questions %}
{# In the name of a category, Moodle reads two slashes as one. #}
<question type="category"><category><text>top/{{ title }}/{{ "%02d" % loop.index }}. {{ question.name | replace("/", "//") }}</text></category></question>
{% for variant in question.online %}
<question type="multichoice"><name><text>{{ question.name }}, variant {{ loop.index }}</text></name>
<questiontext format="html"><text>{{ variant.question | html }}</text></questiontext>
<defaultgrade>1</defaultgrade><single>true</single><shuffleanswers>true</shuffleanswers><answernumbering>abc</answernumbering>
{% for choice in variant.choices %}
<answer fraction="{{ 100 if loop.index0 == variant.right else 0 }}" format="html"><text>{{ choice.answer | inline_html }}</text><feedback format="html"><text>{{ choice.why | html }}</text></feedback></answer>
{% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>
