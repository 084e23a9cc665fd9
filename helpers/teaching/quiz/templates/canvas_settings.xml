<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ title }}</title><description>Choose one answer to each question. You may use a calculator.</description>
<quiz_type>assignment</quiz_type><points_possible>{{ questions | length }}</points_possible><allowed_attempts>1</allowed_attempts>
{# Results stay hidden until the instructor shows them, so that an early student cannot pass them on. #}
<shuffle_answers>true</shuffle_answers><hide_results>always</hide_results><available>false</available>
</quiz>
