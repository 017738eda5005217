/* XML, and the fragments and values that lead back to its bytes. */
#include "parsers/value.h"
#include "parsers/xml.h"
#include "tests/unit/support.h"

#include <string.h>

static const struct xml_document *parse(void **state, const char *text)
{
    return xml_parse(*state, source_of(*state, "/a.xml", text));
}

static void elements_know_their_bytes(void **state)
{
    const struct xml_element *root = parse(state, "<?xml version='1.0' encoding='gb2312'?>\r\n<!-- <no/> -->"
                                                  "<a xmlns:n='u'>\xC3\xA9<n:b k = '>\"' e=\"\" /><c><d>t</d ></c></a>")
                                         ->root;
    const struct xml_element *b = xml_child(root, "b");
    assert_string_equal(span_text(*state, b->span), "<n:b k = '>\"' e=\"\" />");
    assert_string_equal(span_text(*state, xml_name_span(b)), "<n:b");
    assert_string_equal(span_text(*state, xml_attribute(b, "k")->raw), ">\"");
    assert_true(xml_is_self_closing(b));
    assert_non_null(xml_attribute(b, "e"));
    assert_null(xml_attribute(b, "K"));
    assert_string_equal(span_text(*state, b->next->first_child->content.raw), "t");
    struct buffer order = {.arena = *state};
    for (const struct xml_element *element = root; element; element = xml_walk(element, root))
        buffer_add(&order, element->name);
    assert_string_equal(buffer_text(&order), "abcd");
}

static void bytes_stay_right_far_into_a_file(void **state)
{
    const struct xml_element *root =
        parse(state, text_format(*state, "<a>%100000s<b k='v'>t</b></a>", "\xE4\xB8\xAD\r\n"))->root;
    assert_string_equal(span_text(*state, root->first_child->span), "<b k='v'>t</b>");
}

static void decoded_text_leads_back_to_its_bytes(void **state)
{
    /* The content, its text, and the bytes of the "v9" in it. */
    static const char *const rows[][3] = {
        {"a\r\nv9", "a\r\nv9", "v9"},
        {"&lt;&amp;&quot;&apos;&gt;v9&amp;", "<&\"'>v9&", "v9"},
        {"&#x4E2D;&#118;9", "\xE4\xB8\xADv9", "&#118;9"},
        {"1<!--x-->v9<!--y-->2", "1v92", "v9"},
        {"<![CDATA[&lt;<!--v9]]>", "&lt;<!--v9", "v9"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct fragment *content = &parse(state, text_format(*state, "<a>%s</a>", rows[i][0]))->root->content;
        assert_string_equal(content->text, rows[i][1]);
        const size_t at = (size_t)(strstr(content->text, "v9") - content->text);
        assert_string_equal(span_text(*state, fragment_span(content, at, at + 2)), rows[i][2]);
    }
}

static void new_text_is_escaped_for_its_place(void **state)
{
    const struct xml_element *root = parse(state, "<a d=\"\" s=''>t</a>")->root;
    assert_string_equal(fragment_escape(*state, xml_attribute(root, "d"), "<&'\""), "&lt;&amp;'&quot;");
    assert_string_equal(fragment_escape(*state, xml_attribute(root, "s"), "<&'\""), "&lt;&amp;&apos;\"");
    assert_string_equal(fragment_escape(*state, &root->content, "<&'\""), "&lt;&amp;'\"");
}

static void faults_have_a_cause_and_a_line(void **state)
{
    static const char *const rows[][2] = {
        {"<a>\n<b></a>", "mismatch"},
        {"<a>\n&</a>", "well-formed"},
        {"<a k='&quot;'>\n&&quot;</a>", "must be written &amp;"},
        {"<a k='&quot;'>\n&quot</a>", "must be written &amp;"},
        {"<a k='&quot;'\n&quot;/>", "well-formed"},
        {"<a>\n<b k='1' k='2'/></a>", "redefined"},
        {"<a>one&#x0D;\ntwo]]></a>", "not allowed in content"},
        {"<a/>\n<b/>", "Extra content"},
        {"<a>\n<b>", "well-formed"},
        {"\n<?xml version='1.0'?><a/>", "before the XML declaration"},
        {"<!DOCTYPE a [<!ENTITY e 'text'>]>\n<a>&e;</a>", "not defined"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct xml_document *document = parse(state, rows[i][0]);
        assert_null(document->root);
        assert_non_null(strstr(document->problem.message, rows[i][1]));
        assert_int_equal(source_line_number(document->source, document->problem.span.start), 2);
    }
    assert_string_equal(parse(state, " \n")->problem.message, "it is empty");
    assert_non_null(parse(state, "<!DOCTYPE a SYSTEM 'absent.dtd'><a/>")->root);
}

static void nesting_is_limited(void **state)
{
    const char *text = "";
    for (size_t depth = 0; depth < XML_DEPTH_LIMIT; depth++)
        text = text_format(*state, "<a>%s</a>", text);
    assert_non_null(parse(state, text)->root);
    assert_non_null(strstr(parse(state, text_format(*state, "<a>%s</a>", text))->problem.message, "256 deep"));
}

/* "x;$(V);y", where V is `referred`. */
static const struct value *around(void **state, const struct value *referred)
{
    const struct fragment *fragment = &parse(state, "<a>x;$(V);y</a>")->root->content;
    struct value_builder builder = {.text.arena = *state};
    value_add_literal(&builder, fragment, 0, 2);
    value_add_reference(&builder, referred, "V", fragment, 2, 6);
    value_add_literal(&builder, fragment, 6, 8);
    return value_finish(&builder, fragment);
}

static void a_value_is_edited_where_it_is_written(void **state)
{
    const struct fragment *definition = &parse(state, "<V>v9.0</V>")->root->content;
    const struct value *written = around(state, value_literal(*state, definition));
    const struct value *supplied = around(state, value_make(*state, PIECE_DEFAULT, "v9.0"));
    struct span span;
    assert_string_equal(written->text, "x;v9.0;y");
    assert_ptr_equal(value_editable(written, (struct range){3, 6}, &span), definition);
    assert_string_equal(span_text(*state, span), "9.0");
    assert_null(value_editable(written, (struct range){0, 6}, &span));
    assert_null(value_editable(supplied, (struct range){3, 6}, &span));
    assert_non_null(value_editable(supplied, (struct range){0, 6}, &span));
    assert_string_equal(span_text(*state, span), "x;$(V)");
    assert_string_equal(span_text(*state, value_place(supplied, (struct range){3, 6})), "$(V)");
}

static void the_known_parts_of_a_value_still_hold(void **state)
{
    const struct value *unknown = value_make(*state, PIECE_UNKNOWN, "$(V)");
    const struct value *value = around(state, unknown);
    const struct ranges entries = value_entries(*state, value);
    assert_int_equal(entries.count, 3);
    for (size_t i = 0; i < entries.count; i++)
        assert_int_equal(value_range_known(value, entries.items[i]), i != 1);
    assert_int_equal(value_is_empty(value), TRUTH_NO);
    assert_int_equal(value_is_empty(unknown), TRUTH_UNKNOWN);
    assert_int_equal(value_is_empty(value_make(*state, PIECE_OPAQUE, "$(V)")), TRUTH_NO);
    assert_int_equal(value_is_true(unknown), TRUTH_UNKNOWN);
    assert_int_equal(value_is_true(value_make(*state, PIECE_DEFAULT, " True\n")), TRUTH_YES);
    assert_int_equal(value_is_true(NULL), TRUTH_NO);
}

static void escapes_are_decoded_once(void **state)
{
    assert_string_equal(msbuild_unescape(*state, "%3B%253b%zz%00%4"), ";%3b%zz%00%4");
    assert_string_equal(msbuild_escape(*state, "a%*?@$();'"), "a%25%2a%3f%40%24%28%29%3b%27");
    const struct value *list = value_make(*state, PIECE_DEFAULT, "; a%3Bb ;\n;");
    const struct ranges entries = value_entries(*state, list);
    assert_int_equal(entries.count, 1);
    assert_string_equal(value_slice(*state, list, entries.items[0]), "a;b");
}

static void every_part_of_a_long_text_leads_back_to_its_bytes(void **state)
{
    struct buffer written = {.arena = *state};
    for (int i = 0; i < 40; i++)
        buffer_format(&written, "%*s&quot;v%d;<!--%*s-->]&#x0D;&#x0A;", i * i, "", i, i * 20, "");
    const struct xml_element *root = parse(state, text_format(*state, "<a>%s</a  >", buffer_text(&written)))->root;
    assert_int_equal(root->content.raw.end - root->content.raw.start, written.length);
    for (int i = 0; i < 40; i++) {
        const char *decoded = text_format(*state, "\"v%d;]\r\n", i);
        const size_t at = (size_t)(strstr(root->content.text, decoded) - root->content.text);
        assert_string_equal(span_text(*state, fragment_span(&root->content, at, at + strlen(decoded) - 3)),
                            text_format(*state, "&quot;v%d;", i));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(elements_know_their_bytes),
        ARENA_TEST(bytes_stay_right_far_into_a_file),
        ARENA_TEST(decoded_text_leads_back_to_its_bytes),
        ARENA_TEST(new_text_is_escaped_for_its_place),
        ARENA_TEST(faults_have_a_cause_and_a_line),
        ARENA_TEST(nesting_is_limited),
        ARENA_TEST(a_value_is_edited_where_it_is_written),
        ARENA_TEST(the_known_parts_of_a_value_still_hold),
        ARENA_TEST(escapes_are_decoded_once),
        ARENA_TEST(every_part_of_a_long_text_leads_back_to_its_bytes),
    };
    xml_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
