#include "base/path.h"
#include "model/findings/rule.h"
#include "model/formats/vcxproj/vcxproj_format.h"
#include "model/source/code.h"

static bool is_cuda_source(const struct item *item)
{
    return item->include && text_ends_caseless(item->include, ".cu");
}

static bool lists(const struct build *build, const char *type_name, const char *name)
{
    const struct item_type *type = evaluation_type(build->msbuild, type_name);
    for (size_t i = 0; type && i < type->items.count; i++)
        if (!type->items.items[i].include || text_equal_caseless(path_name(type->items.items[i].include), name))
            return true;
    return false;
}

/* Whether some configuration hands a file of this name to nvcc or to a command. */
static bool is_built_otherwise(const struct project *project, const char *name)
{
    for (size_t i = 0; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        if (lists(build, "CudaCompile", name) || lists(build, "CustomBuild", name))
            return true;
        for (size_t j = 0; j < build->settings.count; j++) {
            const char *text = build->settings.items[j].value->text;
            if (text_find_caseless(text, name) || text_find_caseless(text, "*.cu"))
                return true;
        }
    }
    return false;
}

/* A name between quotes, as in an #include or where a program loads the file for NVRTC. */
static void add_quoted_names(struct arena *arena, const char *text, struct map *names)
{
    for (const char *end = text; (end = strstr(end, ".cu")); end++) {
        const char *start = end;
        while (start > text && !strchr("\"</\\\n", start[-1]))
            start--;
        if (end[3] == '"' || end[3] == '>')
            map_add(arena, names, text_slice(arena, start, (size_t)(end + 3 - start)));
    }
}

/* The .cu files that the compiled sources of the build, or their includes, name. */
static struct map find_named(const struct build *build)
{
    const struct project *project = build->project;
    const struct code_groups groups = code_groups(build, build->plan.toolkit);
    struct map names = {.ignore_case = true};
    struct map seen = {0};
    struct arena scratch = {0};
    for (size_t i = 0; i < groups.count; i++) {
        const struct code_graph *graph = blocker_scan_graph(project->arena, project->context->code,
                                                            &groups.items[i].settings, &groups.items[i].sources);
        for (size_t j = 0; j < graph->nodes.count; j++) {
            const char *path = graph->nodes.items[j]->file->path;
            if (map_add(project->arena, &seen, path))
                add_quoted_names(project->arena, files_read(project->context->files, &scratch, path)->text, &names);
            arena_reset(&scratch);
        }
    }
    arena_free(&scratch);
    return names;
}

static bool has_kernel(const struct project *project, const char *path)
{
    struct lexer lexer = {.at = files_read(project->context->files, project->arena, path)->text};
    for (struct token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token_is(token, "__global__") || (token.kind == TOKEN_SYMBOL && strncmp(token.start, "<<<", 3) == 0))
            return true;
    return false;
}

static void rename_element(struct finding *found, const struct xml_element *element)
{
    const struct span span = element->span;
    const size_t length = strlen(element->name);
    add_edit(&found->fix.edits, (struct span){span.source, span.start + 1, span.start + 1 + length}, "CudaCompile");
    if (xml_is_self_closing(element))
        return;
    size_t name = span.end;
    while (span.source->text[name - 1] != '/')
        name--;
    add_edit(&found->fix.edits, (struct span){span.source, name, name + length}, "CudaCompile");
}

static void rename_in_filters(struct finding *found, const struct project *project, const struct item *item)
{
    struct arena *arena = project->arena;
    const char *path =
        files_find(project->context->files, arena, text_format(arena, "%s.filters", project->file.path), NULL);
    const struct xml_element *root =
        path ? xml_parse(arena, files_read(project->context->files, arena, path))->root : NULL;
    const char *wanted = path_join(arena, "/", item->include);
    for (const struct xml_element *element = root; element; element = xml_walk(element, root))
        if (text_equal_caseless(element->name, item->type->name) &&
            text_equal_caseless(path_join(arena, "/", msbuild_unescape(arena, xml_attribute_text(element, "Include"))),
                                wanted))
            rename_element(found, element);
}

static void offer_item_type(struct finding *found, const struct build *build, const struct item *item)
{
    if (!build->targets) {
        add_note(
            found,
            "add CUDA under Build Dependencies > Build Customizations, then set the file's Item Type to CUDA C/C++");
        return;
    }
    /* An element that stands for other files too, or that has settings which mean something else to nvcc, is left
     * alone. */
    const char *written = xml_attribute_text(item->element, "Include");
    if (strpbrk(written, ";*?@") || xml_child(item->element, "AdditionalOptions") ||
        xml_child(item->element, "Optimization") ||
        strncmp(item->element->span.source->text + item->element->span.start + 1, item->element->name,
                strlen(item->element->name)) != 0) {
        add_note(found, "set the file's Item Type to CUDA C/C++");
        return;
    }
    rename_element(found, item->element);
    rename_in_filters(found, build->project, item);
    offer_fix(found, FIX_UNSAFE, "list it as CudaCompile");
}

static void check_compiled_by_cl(struct findings *out, const struct build *build)
{
    const struct item_type *type = evaluation_type(build->msbuild, "ClCompile");
    for (size_t i = 0; type && i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        if (!is_cuda_source(item) || item_is_built(item) != TRUTH_YES ||
            is_built_otherwise(build->project, path_name(item->include)))
            continue;
        const char *path = find_from_project(build, item->include, OS_FILE);
        struct finding *found =
            report(out, item_place(item), "%s is listed as ClCompile, so cl compiles it instead of nvcc",
                   path_name(item->include));
        if (path && !has_kernel(build->project, path))
            lower_severity(found, SEVERITY_NOTE);
        offer_item_type(found, build, item);
    }
}

static void check_build(struct findings *out, const struct build *build)
{
    check_compiled_by_cl(out, build);
}

static const struct build *build_with_most_cuda(const struct project *project)
{
    const struct build *best = project->builds.count ? &project->builds.items[0] : NULL;
    for (size_t i = 1; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        if (build->kernels.count + build->uses_cuda > best->kernels.count + best->uses_cuda)
            best = build;
    }
    return best;
}

static void check_launches(struct findings *out, const struct build *build)
{
    const struct project *project = build->project;
    const struct item_type *type = evaluation_type(build->msbuild, "ClCompile");
    for (size_t i = 0; project->context->code && type && i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        const char *path = item->include && !is_cuda_source(item) && item_is_built(item) == TRUTH_YES
                               ? find_from_project(build, item->include, OS_FILE)
                               : NULL;
        const unsigned launch = path ? code_library_file(project->context->code->library, path)->summary.launch : 0;
        if (!launch)
            continue;
        struct finding *found =
            report(out, item_place(item), "%s launches a kernel, but it is listed as ClCompile, so cl compiles it",
                   path_name(path));
        add_related(found, code_span(project, (struct code_place){path, launch, strlen("<<<")}), "the launch");
        offer_item_type(found, build, item);
    }
}

/* A file that is left out may include another, which then must not be compiled on its own. */
static void add_named_by_unlisted(const struct build *build, const struct item_type *type, struct map *names)
{
    const struct project *project = build->project;
    for (size_t i = 0; i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        const char *path = is_cuda_source(item) ? find_from_project(build, item->include, OS_FILE) : NULL;
        if (path)
            add_quoted_names(project->arena, files_read(project->context->files, project->arena, path)->text, names);
    }
}

static void check_project(struct findings *out, const struct project *project)
{
    const struct build *build = build_with_most_cuda(project);
    if (!build)
        return;
    if (build->uses_cuda)
        check_launches(out, build);
    const struct item_type *type = evaluation_type(build->msbuild, "None");
    struct map named = {0};
    for (size_t i = 0; type && i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        const char *path = is_cuda_source(item) && item_is_built(item) == TRUTH_YES
                               ? find_from_project(build, item->include, OS_FILE)
                               : NULL;
        if (!path || is_built_otherwise(project, path_name(path)))
            continue;
        if (!named.ignore_case) {
            named = find_named(build);
            add_named_by_unlisted(build, type, &named);
        }
        if (map_get(&named, path_name(path)))
            continue;
        struct finding *found =
            report(out, item_place(item), "%s is listed as None and nothing includes it, so it is never compiled",
                   path_name(path));
        offer_item_type(found, build, item);
    }
}

const struct rule rule_cuda_source_not_compiled = {
    .name = "cuda-source-not-compiled",
    .severity = SEVERITY_WARNING,
    .fix = FIX_UNSAFE,
    .format = &vcxproj_format,
    .phase = PHASE_COMPILE,
    .job = "have nvcc compile # .cu file{|s}",
    .summary = "A .cu file is given to cl, or to no compiler at all",
    .explanation = "Only CudaCompile items reach nvcc. A .cu file that is listed as ClCompile goes to cl, which stops "
                   "at the first kernel "
                   "or launch; so it does in a .cpp file. One that is listed as None, as Visual Studio does when the "
                   "file is added before the "
                   "CUDA build customization, is skipped, and "
                   "the linker then misses its functions. A file that another includes, that a command builds, or that "
                   "the program names for NVRTC is not reported.\n\n"
                   "The fix changes the item's type in the project and in its .filters file. It is unsafe because the "
                   "file may have been left out on purpose.",
    .predicts = (const char *const[]){"syntax error: '<'", "syntax error : '<'", "'threadIdx': undeclared",
                                      "'blockIdx': undeclared", "LNK2019", "LNK2001", NULL},
    .check_build = check_build,
    .check_project = check_project,
};
