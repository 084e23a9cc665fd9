<?xml version="1.0" encoding="UTF-8"?>
{% macro material(html) %}<material><mattext texttype="text/html">{{ html }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro chosen(number) %}<conditionvar><varequal respident="response1">{{ number }}</varequal></conditionvar>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}"><section ident="root_section">
{% for question in questions %}
{% set group = ident ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ question.name }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>1</points_per_item></selection_extension></selection></selection_ordering>
{% for variant in question.online %}
<item ident="{{ group }}_{{ loop.index }}" title="{{ question.name }}, variant {{ loop.index }}">
<itemmetadata><qtimetadata>{{ field("question_type", "multiple_choice_question") }}{{ field("points_possible", 1) }}</qtimetadata></itemmetadata>
<presentation>{{ material("<div>" ~ (variant.question | html) ~ "</div>") }}<response_lid ident="response1" rcardinality="Single"><render_choice>
{% for choice in variant.choices %}
<response_label ident="{{ loop.index }}">{{ material(choice.answer | inline_html) }}</response_label>
{% endfor %}
</render_choice></response_lid></presentation>
<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% for choice in variant.choices %}
<respcondition continue="Yes">{{ chosen(loop.index) }}<displayfeedback feedbacktype="Response" linkrefid="{{ loop.index }}_fb"/></respcondition>
{% endfor %}
<respcondition continue="No">{{ chosen(variant.right + 1) }}<setvar action="Set" varname="SCORE">100</setvar></respcondition></resprocessing>
{% for choice in variant.choices %}
<itemfeedback ident="{{ loop.index }}_fb"><flow_mat>{{ material(choice.why | html) }}</flow_mat></itemfeedback>
{% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
</section></assessment></questestinterop>
