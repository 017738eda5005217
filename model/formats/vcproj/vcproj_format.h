/* The .vcproj of Visual Studio 2005 and 2008. */
#ifndef VCXMEND_MODEL_FORMATS_VCPROJ_VCPROJ_FORMAT_H
#define VCXMEND_MODEL_FORMATS_VCPROJ_VCPROJ_FORMAT_H

#include "model/project/format.h"

extern const struct project_format vcproj_format;

void parse_vcproj_project(struct project *project);
void read_vcproj_project(struct project *project);

#endif
