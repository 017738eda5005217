/* Finds what an import or an Exists() names: in the tree, or on the assumed computer. */
#include "base/path.h"
#include "parsers/msbuild/evaluator.h"
#include "parsers/toolkit_path.h"

#include <string.h>

/* Nearly every project names the per-user sheet; it is taken to be absent. */
static bool is_user_sheet(const char *path)
{
    return strncmp(path, "$(UserRootDir)", sizeof "$(UserRootDir)" - 1) == 0;
}

static enum truth toolkit_path_exists(const struct evaluator *evaluator, const char *path,
                                      const struct toolkit_path *toolkit)
{
    const enum truth installed = machine_has_toolkit(evaluator->host->machine, toolkit->version);
    const char *inside = text_replace(evaluator->arena, path + toolkit->end, "\\", "/");
    inside += strspn(inside, "/");
    const bool shipped =
        !*inside ||
        text_in_words(inside,
                      "bin bin/ bin/nvcc.exe include include/ include/cuda.h include/cuda_runtime.h lib lib/ lib/x64");
    return shipped || installed == TRUTH_NO ? installed : TRUTH_UNKNOWN;
}

/* $(VCTargetsPath) follows it. NULL until it is set. */
static const char *toolset_so_far(const struct evaluator *evaluator)
{
    const struct value *toolset = evaluation_property(evaluator->result, "PlatformToolset");
    return toolset && !toolset->unknown ? value_text(evaluator->arena, toolset) : NULL;
}

enum truth path_exists(struct evaluator *evaluator, const struct value *value, struct range range, const char *folder)
{
    struct arena *arena = evaluator->arena;
    const struct machine *machine = evaluator->host->machine;
    if (range.start == range.end || is_user_sheet(value->text + range.start))
        return TRUTH_NO;
    struct cuda_import cuda;
    if (read_cuda_import(evaluator, value, range, folder, &cuda) && cuda.folder != CUDA_FOLDER_VENDORED &&
        cuda.folder != CUDA_FOLDER_MISSING) {
        if (!cuda.version)
            return cuda.version_range.start == cuda.version_range.end ? TRUTH_NO : TRUTH_UNKNOWN;
        if (cuda.folder == CUDA_FOLDER_STANDARD)
            return toolset_has_cuda_props(machine, toolset_so_far(evaluator), cuda.version);
        const enum truth installed = machine_has_toolkit(machine, cuda.version);
        return cuda.folder == CUDA_FOLDER_TOOLKIT || installed == TRUTH_NO ? installed : TRUTH_UNKNOWN;
    }
    const char *written = value_slice(arena, value, range);
    if (!value_range_known(value, range))
        return text_matches(written, "$(VCTargetsPath)*Microsoft.Cpp*") ? TRUTH_YES : TRUTH_UNKNOWN;

    const char *path = path_join(arena, folder, written);
    if (files_can_see(evaluator->host->files, path) && files_find(evaluator->host->files, arena, path, NULL))
        return TRUTH_YES;
    struct toolkit_path toolkit;
    if (path_is_absolute(written) && find_toolkit_path(written, 0, &toolkit))
        return toolkit_path_exists(evaluator, written, &toolkit);
    return files_can_see(evaluator->host->files, path) ? TRUTH_NO : TRUTH_UNKNOWN;
}

static void record(struct evaluator *evaluator, struct import import)
{
    import.certain = evaluator->certain;
    ARRAY_PUSH(evaluator->arena, &evaluator->result->imports, import);
    if (!import.document || !import.document->root)
        evaluator->result->lacks_sheet = true;
}

static void load(struct evaluator *evaluator, const struct xml_element *element, const struct value *written,
                 const char *path)
{
    /* MSBuild warns of a repeated or cyclic import, and skips it. */
    if (!map_add(evaluator->arena, &evaluator->imported, path))
        return;
    if (evaluator->import_depth >= IMPORT_DEPTH_LIMIT) {
        evaluator_fail(evaluator, xml_name_span(element), "imports are nested more than %d deep", IMPORT_DEPTH_LIMIT);
        return;
    }
    const struct xml_document *document = files_shared_xml(evaluator->host->files, path);
    record(evaluator,
           (struct import){
               .state = IMPORT_LOADED, .element = element, .written = written, .path = path, .document = document});
    if (!document->root)
        return;
    evaluator->import_depth++;
    evaluate_document(evaluator, document);
    evaluator->import_depth--;
}

void import_optional(struct evaluator *evaluator, const struct xml_element *element, const char *path)
{
    const char *found = path ? files_find(evaluator->host->files, evaluator->arena, path, NULL) : NULL;
    if (found)
        load(evaluator, element, NULL, found);
}

/* An unset variable at the start of a path would be set on the computer of someone who can build the project. */
static bool starts_with_variable(const struct value *value, struct range range)
{
    for (size_t i = 0; i < value->piece_count; i++)
        if (value->pieces[i].kind == PIECE_VARIABLE && value->pieces[i].start == range.start)
            return true;
    return false;
}

/* False unless the path has a private variable and leads to a file. One that does not must stay as it is written. */
static bool import_private_path(struct evaluator *evaluator, const struct xml_element *element,
                                const struct value *value, struct range range, const char *folder)
{
    struct arena *arena = evaluator->arena;
    const struct value *revealed = reveal_part(evaluator, value, range);
    const char *path = revealed ? path_join(arena, folder, value_text(arena, revealed)) : NULL;
    enum os_kind kind = OS_MISSING;
    const char *found = path ? files_find(evaluator->host->files, arena, path, &kind) : NULL;
    if (kind == OS_FILE)
        load(evaluator, element, value, found);
    return kind == OS_FILE;
}

static void import_path(struct evaluator *evaluator, const struct xml_element *element, const struct value *value,
                        struct range range, const char *folder)
{
    struct arena *arena = evaluator->arena;
    struct files *files = evaluator->host->files;
    const char *written = value_slice(arena, value, range);
    const struct piece *first = value_piece_at(value, range.start);
    if (import_microsoft(evaluator, element, written) || (first && first->kind == PIECE_OPAQUE) ||
        import_private_path(evaluator, element, value, range, folder))
        return;

    struct import import = {.state = IMPORT_ELSEWHERE, .element = element, .written = value, .path = written};
    const char *path = path_join(arena, folder, written);
    if (!value_range_known(value, range) || !files_can_see(files, path)) {
        record(evaluator, import);
        return;
    }
    const char *pattern = text_slice(arena, value->text + range.start, range.end - range.start);
    if (has_wildcard(pattern)) {
        const struct strings matches = starts_with_variable(value, range)
                                           ? (struct strings){0}
                                           : glob_files(evaluator, folder, pattern, value_origin(value));
        for (size_t i = 0; i < matches.count; i++)
            import_optional(evaluator, element, path_join(arena, folder, matches.items[i]));
        return;
    }
    enum os_kind kind = OS_MISSING;
    const char *found = files_find(files, arena, path, &kind);
    if (found && kind != OS_FOLDER) {
        load(evaluator, element, value, found);
        return;
    }
    /* The sheet is probably there, so fixing the project without it would do half of the work. */
    if (evaluator->certain && !is_utf8((struct bytes){written, strlen(written)})) {
        evaluator_fail(evaluator, value_origin(value),
                       "MSBuild reads this file as UTF-8, whatever it declares, and will not find this import; save "
                       "the file as UTF-8");
        return;
    }
    if (!starts_with_variable(value, range))
        import = (struct import){.state = IMPORT_MISSING, .element = element, .written = value, .path = path};
    record(evaluator, import);
}

/* Every project has three that start so, and they need no expanding. */
static bool is_usual_import(const struct evaluator *evaluator, const char *written)
{
    static const char start[] = "$(VCTargetsPath)\\Microsoft.Cpp.";
    if (!text_starts(written, start) || evaluator_failed(evaluator))
        return false;
    const char *rest = written + strlen(start);
    return (text_equal(rest, "Default.props") || text_equal(rest, "props") || text_equal(rest, "targets")) &&
           !evaluation_property(evaluator->result, "VCTargetsPath");
}

void evaluate_import(struct evaluator *evaluator, const struct xml_element *element, enum truth active,
                     const struct fragment *guard)
{
    const struct fragment *attribute = xml_attribute(element, "Project");
    /* An import that does not apply matters only if it is CUDA's: it may be one that the computer has no toolkit for.
     */
    if (!attribute ||
        (active == TRUTH_NO && (is_user_sheet(attribute->text) || !text_find_caseless(attribute->text, "cuda"))))
        return;
    const bool certain = evaluator->certain;
    evaluator->certain = certain && active == TRUTH_YES;
    if (is_usual_import(evaluator, attribute->text) && import_microsoft(evaluator, element, attribute->text)) {
        evaluator->certain = certain;
        return;
    }
    const struct source *file = element->span.source;
    const char *folder = file == evaluator->result->project->source ? evaluator->project_folder
                                                                    : path_parent(evaluator->arena, file->path);
    const struct value *value = expand(evaluator, attribute);
    const bool affordable = evaluator_spend(evaluator, value->length * sizeof(struct import), attribute->raw);
    const struct ranges entries = value_entries(evaluator->arena, affordable ? value : NULL);
    if (!entries.count && active != TRUTH_NO)
        record(evaluator, (struct import){.state = IMPORT_EMPTY, .element = element, .written = value, .path = ""});

    for (size_t i = 0; i < entries.count; i++) {
        struct cuda_import cuda;
        if (read_cuda_import(evaluator, value, entries.items[i], folder, &cuda)) {
            cuda.element = element;
            cuda.active = truth_and(active, certain ? TRUTH_YES : TRUTH_UNKNOWN);
            cuda.guard = active == TRUTH_YES ? NULL : guard;
            ARRAY_PUSH(evaluator->arena, &evaluator->result->cuda_imports, cuda);
            if (active != TRUTH_NO && !cuda.is_targets)
                import_cuda_props(evaluator, cuda.version);
        } else if (active != TRUTH_NO) {
            import_path(evaluator, element, value, entries.items[i], folder);
        }
    }
    evaluator->certain = certain;
}
