{#- One slide layout, or the master's shapes. Lengths are in inches. -#}
{%- macro frame(box) -%}
<a:xfrm><a:off x="{{ box[0]|emu }}" y="{{ box[1]|emu }}"/><a:ext cx="{{ box[2]|emu }}" cy="{{ box[3]|emu }}"/></a:xfrm>
<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
{%- endmacro -%}
{%- macro fill(colour) -%}
<a:solidFill><a:schemeClr val="{{ colour }}"/></a:solidFill>
{%- endmacro -%}
{%- macro placeholder(id, name, kind, box, anchor, size, colour, align="l", bold=0, text=none) -%}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="{{ name }}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {{ kind }}/></p:nvPr></p:nvSpPr>
  <p:spPr>{{ frame(box) }}</p:spPr>
  <p:txBody>
    <a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="{{ anchor }}"><a:normAutofit/></a:bodyPr>
    <a:lstStyle>
      {%- for level in range(1, 3 if name == "Text" else 2) %}
      <a:lvl{{ level }}pPr algn="{{ align }}" {% if name == "Text" %}marL="{{ (level * indent)|emu }}" indent="-{{ indent|emu }}"{% endif %}>
        {%- if name == "Text" %}<a:spcBef><a:spcPts val="{{ space * 100 }}"/></a:spcBef><a:buClr><a:schemeClr val="{{ 'tx2' if look.colour == 'accent2' else look.colour }}"/></a:buClr>{% endif %}
        <a:defRPr sz="{{ size * 100 }}" b="{{ bold }}">{{ fill(colour) }}</a:defRPr>
      </a:lvl{{ level }}pPr>
      {%- endfor %}
    </a:lstStyle>
    <a:p>{{ text or "<a:r><a:t>" ~ name ~ "</a:t></a:r>" }}</a:p>
  </p:txBody>
</p:sp>
{%- endmacro -%}
{%- macro band(id, box, colour, label="") -%}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="{{ label or 'Band' }}"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr>
  <p:spPr>{{ frame(box) }}{{ fill(colour) }}</p:spPr>
  <p:txBody><a:bodyPr lIns="{{ look.title[0]|emu }}" anchor="ctr"/><a:p><a:r><a:rPr sz="2000" b="1">{{ fill("tx1" if colour == "accent2" else "bg1") }}</a:rPr><a:t>{{ label }}</a:t></a:r></a:p></p:txBody>
</p:sp>
{%- endmacro -%}
{%- set is_title = name == "Title" -%}
<p:cSld {{ namespaces }} name="{{ name }}">
  <p:bg><p:bgPr>{{ fill("tx2" if is_title else "bg1") }}<a:effectLst/></p:bgPr></p:bg>
  <p:spTree>
    <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
    {%- if not is_master %}{{ band(2, look.band, look.colour, look.label) }}{% endif %}
    {{ placeholder(3, "Title", 'type="ctrTitle"' if is_title else 'type="title"', look.title, "b" if is_title else "ctr", look.title_size, "bg1" if is_title else "tx2", bold=1) }}
    {{ placeholder(4, "Text", 'type="body" idx="1"' if is_master else 'type="subTitle" idx="1"' if is_title else 'idx="1"', look.body, "t", look.size, "bg1" if is_title else "tx1") }}
    {%- if not is_title %}
    {{ placeholder(5, "Footer", 'type="ftr" idx="11"', (0.7, 7.05, 10.5, 0.3), "ctr", 12, "tx2", text="<a:r><a:t>" ~ footer|e|string ~ "</a:t></a:r>") }}
    {{ placeholder(6, "Slide number", 'type="sldNum" idx="12"', (11.63, 7.05, 1, 0.3), "ctr", 12, "tx2", align="r", text='<a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum"><a:t>‹#›</a:t></a:fld>') }}
    {%- endif %}
  </p:spTree>
</p:cSld>
