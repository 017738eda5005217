/* What could not be seen of a project. A report names it, so that silence is not taken for a clean result. */
#include "base/path.h"
#include "model/formats/vcxproj/vcxproj_format.h"
#include "model/project/tree.h"

static void add_name(struct arena *arena, struct outline *outline, const char *name)
{
    strings_keep_once(arena, &outline->unknown_values, name);
}

/* The $(BOOST_ROOT) of $(BOOST_ROOT)\lib, when nothing says whether the computer has it. */
static bool is_unknown_variable(const struct build *build, const struct piece *piece)
{
    const char *ignored = NULL;
    if (piece->kind != PIECE_VARIABLE || piece->start != piece->end || !piece->name ||
        text_starts_caseless(piece->name, "CudaToolkit") || text_starts_caseless(piece->name, "CUDA_PATH"))
        return false;
    return machine_variable(build->project->arena, build->project->context->machine, piece->name, &ignored) ==
           TRUTH_UNKNOWN;
}

static bool is_unknown_folder(const struct build *build, const struct value *list, const struct piece *piece)
{
    return (!piece->start || list->text[piece->start - 1] == ';') && is_unknown_variable(build, piece);
}

/* As in "$(CUDA_BIN_PATH)\nvcc.exe", which starts nothing on a computer without that variable. */
static void add_unknown_command_folders(struct arena *arena, struct outline *outline, const struct build *build)
{
    for (size_t i = 0; i < build->compilations.count; i++) {
        const struct compilation *compilation = &build->compilations.items[i];
        const struct value *script = compilation->is_command ? compilation->options.value : NULL;
        for (size_t j = 0; script && j < script->piece_count; j++) {
            const struct piece *piece = &script->pieces[j];
            const bool starts_word = !piece->start || strchr(" \"\r\n", script->text[piece->start - 1]);
            if (starts_word && strspn(script->text + piece->end, "\\/") && is_unknown_variable(build, piece))
                add_name(arena, outline, text_format(build->project->arena, "$(%s)", piece->name));
        }
    }
}

static void add_unknown_folders(struct arena *arena, struct outline *outline, const struct build *build)
{
    const struct evaluation *evaluation = build->msbuild;
    const struct value *const lists[] = {
        evaluation_definition(evaluation, "ClCompile", "AdditionalIncludeDirectories"),
        evaluation_definition(evaluation, "CudaCompile", "Include"),
        evaluation_definition(evaluation, "Link", "AdditionalLibraryDirectories"),
        evaluation_property(evaluation, "IncludePath"),
        evaluation_property(evaluation, "LibraryPath"),
    };
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; lists[list] && i < lists[list]->piece_count; i++)
            if (is_unknown_folder(build, lists[list], &lists[list]->pieces[i]))
                add_name(arena, outline, text_format(build->project->arena, "$(%s)", lists[list]->pieces[i].name));
}

static void add_unread_imports(struct arena *arena, struct outline *outline, const struct build *build)
{
    for (size_t i = 0; i < build->msbuild->imports.count; i++) {
        const struct import *import = &build->msbuild->imports.items[i];
        if (import->state == IMPORT_ELSEWHERE && import->certain)
            add_name(arena, outline, text_format(build->project->arena, "what %s sets", path_name(import->path)));
    }
}

static void add_missing_sources(struct arena *arena, struct outline *outline, const struct build *build,
                                const char *type_name)
{
    struct arena *scratch = build->project->arena;
    struct files *files = build->project->context->files;
    const struct item_type *type = evaluation_type(build->msbuild, type_name);
    for (size_t i = 0; type && i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        const char *path = item->include && !strpbrk(item->include, "*?") && item_is_built(item) == TRUTH_YES
                               ? item_path(scratch, build->msbuild, item)
                               : NULL;
        /* A path that starts with a variable, such as $(IntDir), is often that of a file that the build makes. */
        if (path && !strstr(xml_attribute_text(item->element, "Include"), "$(") && files_can_see(files, path) &&
            !files_find(files, scratch, path, NULL))
            ARRAY_PUSH(arena, &outline->missing_sources, text_copy(arena, path));
    }
}

/* One spelling for C:/sdk/include and C:\sdk\\include\, so that it is named once. */
static const char *plain_folder(struct arena *arena, const char *folder)
{
    const struct strings parts = text_split(arena, text_replace(arena, folder, "/", "\\"), "\\");
    return strings_join(arena, &parts, "\\");
}

/* Only folders that are written out in full, and that are not the toolkit's, of which other rules tell. */
static void add_missing_folders(struct arena *arena, struct outline *outline, const struct build *build,
                                const struct value *list)
{
    struct arena *scratch = build->project->arena;
    const struct ranges entries = list ? value_entries(scratch, list) : (struct ranges){0};
    for (size_t i = 0; i < entries.count; i++) {
        const char *folder = text_replace(scratch, value_slice(scratch, list, entries.items[i]), "\"", "");
        const struct piece *first = value_piece_at(list, entries.items[i].start);
        if (path_has_drive(folder) && first && first->kind == PIECE_LITERAL &&
            value_range_known(list, entries.items[i]) && !text_find_caseless(folder, "GPU Computing Toolkit") &&
            !find_from_project(build, folder, OS_FOLDER))
            ARRAY_PUSH(arena, &outline->missing_folders, plain_folder(arena, folder));
    }
}

void outline_msbuild_unknowns(struct arena *arena, struct outline *outline, const struct project *project)
{
    const struct build *build = typical_build(project);
    if (!build)
        return;
    add_unknown_folders(arena, outline, build);
    add_unknown_command_folders(arena, outline, build);
    add_unread_imports(arena, outline, build);
    add_missing_sources(arena, outline, build, "CudaCompile");
    add_missing_sources(arena, outline, build, "ProjectReference");
    /* The host compiler's files and folders are many, so a check does without them. */
    if (!project->context->goal.is_fixing)
        return;
    add_missing_sources(arena, outline, build, "ClCompile");
    add_missing_sources(arena, outline, build, "ResourceCompile");
    add_missing_folders(arena, outline, build, evaluation_definition(build->msbuild, "CudaCompile", "Include"));
    add_missing_folders(arena, outline, build,
                        evaluation_definition(build->msbuild, "ClCompile", "AdditionalIncludeDirectories"));
    add_missing_folders(arena, outline, build, evaluation_property(build->msbuild, "IncludePath"));
}
