/* XML as a tree whose elements and attributes know their bytes. No DTD or external entity is ever loaded. */
#ifndef VCXMEND_PARSERS_XML_H
#define VCXMEND_PARSERS_XML_H

#include "parsers/fragment.h"

enum { XML_DEPTH_LIMIT = 256 };

struct xml_attribute {
    const char *name;
    size_t name_length;
    struct fragment value;
};

struct xml_element {
    const char *name; /* without a namespace prefix */
    size_t name_length;
    struct xml_attribute *attributes;
    size_t attribute_count;
    struct fragment content; /* its text is "" when there are children */
    struct span span;        /* from the first `<` to the last `>` */
    struct xml_element *parent;
    struct xml_element *first_child;
    struct xml_element *next;
};

struct xml_document {
    const struct source *source;
    const struct xml_element *root; /* NULL when there is a problem */
    struct problem problem;
};

#define FOR_EACH_CHILD(child, element)                                                                                 \
    for (const struct xml_element *child = (element)->first_child; child; child = child->next)

/* Call once, before any thread parses. */
void xml_start(void);

const struct xml_document *xml_parse(struct arena *arena, const struct source *source);

/* Names mind case. NULL when there is none. Inline, so that the compiler measures and compares a literal name. */
static inline const struct fragment *xml_attribute(const struct xml_element *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (slice_equal(element->attributes[i].name, element->attributes[i].name_length, name))
            return &element->attributes[i].value;
    return NULL;
}
const struct xml_element *xml_child(const struct xml_element *element, const char *name);

/* "" when there is none. */
const char *xml_attribute_text(const struct xml_element *element, const char *name);

static inline bool xml_is(const struct xml_element *element, const char *name)
{
    return slice_equal(element->name, element->name_length, name);
}

/* Written as `<Name />`. */
bool xml_is_self_closing(const struct xml_element *element);

/* The `<Name` that opens the element: where a caret points. */
struct span xml_name_span(const struct xml_element *element);

/* The element after this one in document order, not leaving `top`. NULL at the end. */
const struct xml_element *xml_walk(const struct xml_element *element, const struct xml_element *top);

#endif
