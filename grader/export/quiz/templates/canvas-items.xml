<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ id }}" title="{{ title }}">
    <section ident="root_section">
    {% for group in groups %}
      {% set group_id = id ~ "_" ~ loop.index %}
      <section ident="{{ group_id }}" title="{{ group.title }}">
        <selection_ordering>
          <selection>
            <selection_number>1</selection_number>
            <selection_extension><points_per_item>{{ group.points }}</points_per_item></selection_extension>
          </selection>
        </selection_ordering>
      {% for question in group.questions %}
        <item ident="{{ group_id }}_{{ loop.index }}" title="{{ group.title }}">
          <itemmetadata>
            <qtimetadata>
            {% for label, entry in (("question_type", question.type), ("points_possible", group.points)) %}
              <qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
            {% endfor %}
            </qtimetadata>
          </itemmetadata>
          <presentation>
            <material><mattext texttype="text/html">{{ question.text }}</mattext></material>
          {% if question.right %}
            <response_str ident="response1" rcardinality="Single">
              <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
            </response_str>
          {% else %}
            <response_lid ident="response1" rcardinality="{{ 'Multiple' if question.multiple else 'Single' }}">
              <render_choice>
              {% for answer in question.answers %}
                <response_label ident="{{ answer.id }}">
                  <material><mattext texttype="text/html">{{ answer.text }}</mattext></material>
                </response_label>
              {% endfor %}
              </render_choice>
            </response_lid>
          {% endif %}
          </presentation>
          <resprocessing>
            <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          {% if question.solution %}
            <respcondition continue="Yes">
              <conditionvar><other/></conditionvar>
              <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
            </respcondition>
          {% endif %}
          {% for answer in question.answers if answer.feedback %}
            <respcondition continue="Yes">
              <conditionvar><varequal respident="response1">{{ answer.id }}</varequal></conditionvar>
              <displayfeedback feedbacktype="Response" linkrefid="{{ answer.id }}_fb"/>
            </respcondition>
          {% endfor %}
            <respcondition continue="No">
              <conditionvar>
              {% if question.right %}
                <or>
                  <varequal respident="response1">{{ question.right.centre | decimal }}</varequal>
                  <and>
                    <vargte respident="response1">{{ (question.right.centre - question.right.margin) | decimal }}</vargte>
                    <varlte respident="response1">{{ (question.right.centre + question.right.margin) | decimal }}</varlte>
                  </and>
                </or>
              {% elif question.multiple %}
                <and>
                {% for answer in question.answers %}
                  {% if answer.is_right %}
                  <varequal respident="response1">{{ answer.id }}</varequal>
                  {% else %}
                  <not><varequal respident="response1">{{ answer.id }}</varequal></not>
                  {% endif %}
                {% endfor %}
                </and>
              {% else %}
                <varequal respident="response1">{{ (question.answers | selectattr("is_right") | first).id }}</varequal>
              {% endif %}
              </conditionvar>
              <setvar action="Set" varname="SCORE">100</setvar>
            </respcondition>
          </resprocessing>
        {% for name, html in question.feedback.items() %}
          <itemfeedback ident="{{ name }}_fb">
            <flow_mat><material><mattext texttype="text/html">{{ html }}</mattext></material></flow_mat>
          </itemfeedback>
        {% endfor %}
        </item>
      {% endfor %}
      </section>
    {% endfor %}
    </section>
  </assessment>
</questestinterop>
