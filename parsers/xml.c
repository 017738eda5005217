/* libxml2 checks the syntax and tells where each tag ends; names and values are then taken from the raw text. */
#include "parsers/xml.h"

#include "parsers/xml_mask.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <stdint.h>
#include <string.h>

struct builder {
    struct arena *arena;
    struct xml_document *document;
    xmlParserCtxtPtr parser;
    struct xml_element *open;
    struct xml_element *last_closed;
    size_t depth;
    size_t last_tag_end;
    char *words;           /* a copy of the text, which is cut into names and values */
    size_t next_ampersand; /* as far as is known */
};

void xml_start(void)
{
    xmlInitParser();
}

static size_t position(const struct builder *builder)
{
    const xmlParserInput *input = builder->parser->input;
    const size_t offset = input ? input->consumed + (size_t)(input->cur - input->base) : 0;
    return offset < builder->document->source->length ? offset : builder->document->source->length;
}

static void fail(struct builder *builder, const char *message)
{
    if (builder->document->problem.message)
        return;
    const size_t offset = position(builder);
    builder->document->problem = (struct problem){message, {builder->document->source, offset, offset}};
}

static size_t name_end(const char *text, size_t at)
{
    while (text[at] > '>' || (text[at] && !is_blank(text[at]) && text[at] != '/' && text[at] != '>' && text[at] != '='))
        at++;
    return at;
}

static const char *cut(const struct builder *builder, size_t start, size_t end)
{
    builder->words[end] = '\0';
    return builder->words + start;
}

/* Text is read in document order, so one search for an escape serves all that stands before it. */
static void read_text(struct builder *builder, struct fragment *fragment, struct span raw, bool has_markup)
{
    if (builder->next_ampersand < raw.start) {
        const char *found = strchr(raw.source->text + raw.start, '&');
        builder->next_ampersand = found ? (size_t)(found - raw.source->text) : SIZE_MAX;
    }
    if (has_markup || builder->next_ampersand < raw.end)
        *fragment = fragment_decode(builder->arena, raw, ESCAPING_XML);
    else
        *fragment = (struct fragment){.text = cut(builder, raw.start, raw.end),
                                      .length = raw.end - raw.start,
                                      .raw = raw,
                                      .escaping = ESCAPING_XML};
}

static void read_attributes(struct builder *builder, struct xml_element *element, size_t count, size_t at,
                            size_t tag_end)
{
    const struct source *source = element->span.source;
    const char *text = source->text;
    element->attributes = arena_reserve(builder->arena, count * sizeof *element->attributes);
    while (element->attribute_count < count) {
        while (is_blank(text[at]))
            at++;
        if (at >= tag_end)
            break;
        const size_t end = name_end(text, at);
        const size_t quote = end + (text[end] == '=' && text[end + 1] == '"' ? 1 : strcspn(text + end, "\"'"));
        const char *closing = quote < tag_end ? memchr(text + quote + 1, text[quote], tag_end - quote - 1) : NULL;
        if (!closing)
            break;
        struct xml_attribute *attribute = &element->attributes[element->attribute_count++];
        const struct span raw = {source, quote + 1, (size_t)(closing - text)};
        attribute->name = cut(builder, at, end);
        attribute->name_length = end - at;
        read_text(builder, &attribute->value, raw, false);
        attribute->value.element = element;
        at = raw.end + 1;
    }
}

/* The last `<` before `end`. Unless a comment or its like comes between, it is the first since the previous tag. */
static size_t tag_start(const char *text, size_t from, size_t end, size_t name_length)
{
    if (end > name_length && text[end - name_length - 1] == '<')
        return end - name_length - 1;
    const char *first = from < end ? strchr(text + from, '<') : NULL;
    if (first && first < text + end && first[1] != '!' && first[1] != '?')
        return (size_t)(first - text);
    const char *last = text + from;
    for (const char *at = last; at < text + end && (at = memchr(at, '<', (size_t)(text + end - at))); at++)
        last = at;
    return (size_t)(last - text);
}

static size_t end_tag_start(const struct xml_element *element)
{
    const size_t shortest = element->name_length + strlen("</>");
    size_t at = element->span.end > shortest ? element->span.end - shortest : 0;
    while (at && element->span.source->text[at] != '<')
        at--;
    return at;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int attribute_count, int defaulted, const xmlChar **attributes)
{
    (void)uri, (void)namespaces, (void)defaulted, (void)attributes;
    struct builder *builder = context;
    const struct source *source = builder->document->source;
    const size_t tag_end = position(builder);
    if (++builder->depth > XML_DEPTH_LIMIT) {
        fail(builder, text_format(builder->arena, "its elements are nested more than %d deep", XML_DEPTH_LIMIT));
        xmlStopParser(builder->parser);
        return;
    }
    const size_t name_length = strlen((const char *)name);
    struct xml_element *element = arena_reserve(builder->arena, sizeof *element);
    /* Field by field, since zeroing all of it first would cost more than the rest of this function. */
    element->span =
        (struct span){source, tag_start(source->text, builder->last_tag_end, tag_end, name_length), tag_end};
    element->attributes = NULL;
    element->attribute_count = 0;
    element->first_child = element->next = NULL;
    const size_t name_start = element->span.start + 1 + (prefix ? strlen((const char *)prefix) + 1 : 0);
    const size_t after_name = name_start + name_length;
    /* After an error, libxml2 may report a name that is not the one in the text. */
    element->name = after_name <= tag_end ? cut(builder, name_start, after_name) : "";
    element->name_length = after_name <= tag_end ? after_name - name_start : 0;
    builder->last_tag_end = tag_end;
    element->content.raw.start = tag_end + (source->text[tag_end] == '>');
    if (namespace_count + attribute_count > 0)
        read_attributes(builder, element, (size_t)namespace_count + (size_t)attribute_count,
                        after_name < tag_end ? after_name : tag_end, tag_end);

    element->parent = builder->open;
    if (!builder->open)
        builder->document->root = element;
    else if (builder->open->first_child)
        builder->last_closed->next = element;
    else
        builder->open->first_child = element;
    builder->open = element;
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    struct builder *builder = context;
    struct xml_element *element = builder->open;
    if (!element || builder->document->problem.message)
        return;
    const struct source *source = element->span.source;
    element->span.end = position(builder);
    struct span raw = {source, element->content.raw.start, element->content.raw.start};
    if (!xml_is_self_closing(element))
        raw.end = end_tag_start(element);
    builder->last_tag_end = element->span.end;
    if (element->first_child || raw.end <= raw.start)
        element->content = (struct fragment){.text = "", .raw = raw, .escaping = ESCAPING_XML};
    else
        read_text(builder, &element->content, raw, memchr(source->text + raw.start, '<', raw.end - raw.start) != NULL);
    element->content.element = element;
    builder->last_closed = element;
    builder->open = element->parent;
    builder->depth--;
}

#if LIBXML_VERSION >= 21200
static void on_error(void *context, const xmlError *error)
#else
static void on_error(void *context, xmlError *error)
#endif
{
    struct builder *builder = context;
    if (error->code == XML_ERR_NO_MEMORY)
        out_of_memory();
    if (error->level != XML_ERR_FATAL || builder->document->problem.message)
        return;
    const char *cause = error->message ? error->message : "";
    if (error->code == XML_ERR_RESERVED_XML_NAME)
        cause = "nothing may stand before the XML declaration, not even a blank line";
    if (text_starts(cause, "xmlParseEntityRef") || error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING)
        cause = "an ampersand must be written &amp;";
    fail(builder, text_format(builder->arena, "it is not well-formed XML: %.*s", (int)strcspn(cause, "\n"), cause));
    /* libxml2 points to where the text around it begins, which may be lines earlier. */
    struct span *place = &builder->document->problem.span;
    const char *text = place->source->text;
    const char *marker = error->code == XML_ERR_MISPLACED_CDATA_END ? strstr(text + place->start, "]]>") : NULL;
    if (marker)
        place->start = place->end = (size_t)(marker - text);
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *external, const xmlChar *system)
{
    (void)name, (void)external, (void)system;
    struct builder *builder = context;
    fail(builder, "it is not well-formed XML: a second DOCTYPE");
    xmlStopParser(builder->parser);
}

const struct xml_document *xml_parse(struct arena *arena, const struct source *source)
{
    struct xml_document *document = NEW(arena, struct xml_document);
    document->source = source;
    /* Conflict markers are looked for only where the parser has failed, as they make it do. */
    if ((source->failure || *source->text != '<') && source_is_damaged(source, &document->problem))
        return document;
    if (!source->text[strspn(source->text, " \t\r\n")]) {
        document->problem = (struct problem){"it is empty", {source, 0, 0}};
        return document;
    }

    struct builder builder = {
        .arena = arena, .document = document, .words = text_slice(arena, source->text, source->length)};
    /* A string is parsed where it lies, whereas a memory context would copy it. */
    builder.parser = xmlNewParserCtxt();
    const char *text = xml_masked(arena, source);
    xmlParserInputPtr input = builder.parser ? xmlNewStringInputStream(builder.parser, (const xmlChar *)text) : NULL;
    if (!input || inputPush(builder.parser, input) < 0)
        out_of_memory();
    xmlCtxtUseOptions(builder.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    *builder.parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                           .startElementNs = on_start,
                                           .endElementNs = on_end,
                                           .internalSubset = on_doctype,
                                           .serror = on_error};
    builder.parser->userData = &builder;
    if (xmlParseDocument(builder.parser) != 0 || builder.open || !document->root)
        fail(&builder, "it is not well-formed XML");
    /* libxml2 makes a document of its own for an entity that is declared after an error. */
    xmlFreeDoc(builder.parser->myDoc);
    xmlFreeParserCtxt(builder.parser);
    if (document->problem.message) {
        document->root = NULL;
        source_is_damaged(source, &document->problem);
    }
    return document;
}

const char *xml_attribute_text(const struct xml_element *element, const char *name)
{
    const struct fragment *value = xml_attribute(element, name);
    return value ? value->text : "";
}

const struct xml_element *xml_child(const struct xml_element *element, const char *name)
{
    FOR_EACH_CHILD (child, element)
        if (xml_is(child, name))
            return child;
    return NULL;
}

bool xml_is_self_closing(const struct xml_element *element)
{
    return element->span.source->text[element->span.end - 2] == '/';
}

struct span xml_name_span(const struct xml_element *element)
{
    struct span span = element->span;
    span.end = name_end(span.source->text, span.start);
    return span;
}

const struct xml_element *xml_walk(const struct xml_element *element, const struct xml_element *top)
{
    if (element->first_child)
        return element->first_child;
    while (element != top && !element->next)
        element = element->parent;
    return element == top ? NULL : element->next;
}
