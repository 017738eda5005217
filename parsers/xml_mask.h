/* The text that libxml2 checks in place of a file's. Every offset is the same in both. */
#ifndef VCXMEND_PARSERS_XML_MASK_H
#define VCXMEND_PARSERS_XML_MASK_H

#include "parsers/source.h"

const char *xml_masked(struct arena *arena, const struct source *source);

#endif
