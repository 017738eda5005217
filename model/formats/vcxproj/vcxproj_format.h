/* MSBuild's .vcxproj, with the sheets that it imports. */
#ifndef VCXMEND_MODEL_FORMATS_VCXPROJ_VCXPROJ_FORMAT_H
#define VCXMEND_MODEL_FORMATS_VCXPROJ_VCXPROJ_FORMAT_H

#include "model/project/format.h"

extern const struct project_format vcxproj_format;

void parse_msbuild_project(struct project *project);
void read_msbuild_project(struct project *project);
struct source_sets list_msbuild_sources(const struct build *build);

void outline_msbuild_project(struct arena *arena, struct findings *out, struct outline *outline,
                             const struct project *project, bool for_groups);

/* Adds to `unknown_values`, `missing_sources` and `missing_folders`. */
void outline_msbuild_unknowns(struct arena *arena, struct outline *outline, const struct project *project);

#endif
