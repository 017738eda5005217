#include "model/formats/formats.h"

#include "base/path.h"
#include "model/formats/cmake/cmake_format.h"
#include "model/formats/eclipse/eclipse_format.h"
#include "model/formats/vcproj/vcproj_format.h"
#include "model/formats/vcxproj/vcxproj_format.h"
#include "model/formats/vscode/vscode_format.h"
#include "model/project/toolkit_mentions.h"

static const struct project_format *const formats[] = {
    &vcxproj_format, &vcproj_format, &eclipse_format, &vscode_format, &cmake_format,
};

static const struct project_format *claiming_format(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->claims(path))
            return formats[i];
    return NULL;
}

/* A .props or .targets that the user names is read as a project of MSBuild's. */
static const struct project_format *format_of(const char *path)
{
    const struct project_format *format = claiming_format(path);
    return format ? format : &vcxproj_format;
}

bool project_wanted(const char *path)
{
    return claiming_format(path) != NULL;
}

bool project_is_relevant(struct arena *arena, struct files *files, const char *path)
{
    const struct project_format *format = format_of(path);
    return !format->is_relevant || format->is_relevant(arena, files, path);
}

static const char *search_start(struct arena *arena, const char *path, const struct strings *named)
{
    for (size_t i = 0; i < named->count; i++)
        if (!text_equal(path, named->items[i]) && path_is_inside(path, named->items[i]))
            return named->items[i];
    return path_parent(arena, path);
}

void projects_from_parts(struct arena *arena, struct files *files, struct strings *paths, const struct strings *named)
{
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const struct project_format *format = format_of(path);
        if (format->project_of)
            path = format->project_of(arena, files, path, search_start(arena, path, named));
        if (path)
            paths->items[kept++] = path;
    }
    paths->count = kept;
}

static int toolkit_named_by(struct arena *arena, const struct value *value)
{
    const struct toolkit_mentions mentions = find_toolkit_mentions(arena, value);
    for (size_t i = 0; i < mentions.count; i++)
        if (mentions.items[i].form != MENTION_DEFAULT_VARIABLE)
            return mentions.items[i].version;
    return 0;
}

struct project *project_open(struct arena *arena, const struct context *context, struct project_file file)
{
    struct project *project = NEW(arena, struct project);
    *project = (struct project){.arena = arena, .context = context, .file = file};
    project->source = files_read(context->files, arena, file.path);
    project->format = format_of(file.path);
    return project;
}

void project_parse(struct project *project)
{
    if (project->format->parse)
        project->format->parse(project);
}

void project_evaluate(struct project *project)
{
    struct arena *arena = project->arena;
    if (!project->problem.message)
        project->format->read(project);
    for (size_t i = 0; i < project->builds.count; i++) {
        struct build *build = &project->builds.items[i];
        build->project = project;
        project->has_64_bit |= text_ends_caseless(build->name, "|x64");
        for (size_t setting = 0; setting < build->settings.count && !build->path_toolkit; setting++)
            build->path_toolkit = toolkit_named_by(arena, build->settings.items[setting].value);
    }
    if (!project->documents.count)
        ARRAY_PUSH(arena, &project->documents, project->document);
    project->memory = NEW(arena, struct project_memory);
}

struct project *project_read(struct arena *arena, const struct context *context, struct project_file file)
{
    struct project *project = project_open(arena, context, file);
    project_parse(project);
    project_evaluate(project);
    return project;
}
