#include "model/formats/vcxproj/library_faults.h"

#include "base/path.h"
#include "model/formats/vcxproj/host_flags.h"

struct search {
    const struct build *build;
    const struct toolset_facts *toolset;
    struct link_inputs inputs;
    struct library_faults faults;
};

static void add_fault(struct search *search, struct library_fault fault, enum library_fault_kind kind)
{
    fault.kind = kind;
    ARRAY_PUSH(search->build->project->arena, &search->faults, fault);
}

bool named_version_misfits(struct named_version named, const struct toolset_facts *toolset, int toolkit)
{
    if (named.year)
        return toolset->year >= UNIVERSAL_RUNTIME_YEAR;
    return named.cuda_major && toolkit && named.cuda_major != version_major(toolkit);
}

static bool is_for_other_processor(const struct build *build, const struct archive *archive)
{
    if (build->is_32_bit)
        return archive->has_x64 && !archive->has_x86;
    return text_equal_caseless(build->msbuild->platform, "x64") && archive->has_x86 && !archive->has_x64;
}

static bool is_from_other_compiler(const struct archive *archive, const struct toolset_facts *toolset)
{
    const struct compiler_facts *compiler = archive->msc ? compiler_facts(archive->msc) : NULL;
    if (!compiler)
        return false;
    if (archive->msc >= UNIVERSAL_RUNTIME_MSC)
        return toolset->year < UNIVERSAL_RUNTIME_YEAR;
    return toolset_facts(compiler->toolset) != toolset;
}

static bool lists_library(const struct search *search, const char *name)
{
    return search->build->link_inputs && text_find_caseless(search->build->link_inputs->text, name);
}

static bool lacks_stdio_library(const struct search *search)
{
    return search->toolset->year >= UNIVERSAL_RUNTIME_YEAR && !lists_library(search, "legacy_stdio_definitions");
}

/* One fault for each library: the first that the linker would meet, or that makes the others pointless to cure. */
static void examine_archive(struct search *search, struct library_fault fault)
{
    const struct archive *archive = fault.archive;
    const char *runtime = archive->runtime ? objects_runtime(search->build) : NULL;
    if (archive->failure)
        add_fault(search, fault, LIBRARY_UNREADABLE);
    else if (is_for_other_processor(search->build, archive))
        add_fault(search, fault, LIBRARY_OTHER_PROCESSOR);
    else if (is_from_other_compiler(archive, search->toolset))
        add_fault(search, fault, LIBRARY_OTHER_COMPILER);
    /* A Visual Studio's previews appear in the year before the one that it is named for. */
    else if (archive->is_whole_program && archive->year && archive->year < search->toolset->year - 1)
        add_fault(search, fault, LIBRARY_WHOLE_PROGRAM);
    else if (runtime && !text_equal(runtime, archive->runtime))
        add_fault(search, fault, LIBRARY_OTHER_RUNTIME);
    else if (archive->lost_symbol && search->toolset->year >= UNIVERSAL_RUNTIME_YEAR)
        add_fault(search, fault, LIBRARY_LOST_SYMBOL);
    else if (archive->stdio_symbol && lacks_stdio_library(search))
        add_fault(search, fault, LIBRARY_NEEDS_STDIO);
}

/* In build\vs2013\x64\Release, the year may be that of the projects which stand in build\vs2013. */
static bool names_folder_of_projects(const struct build *build, const char *path, struct named_version named)
{
    const size_t end = named.end + strcspn(path + named.end, "\\/");
    const char *folder = find_from_project(build, text_slice(build->project->arena, path, end), OS_FOLDER);
    const struct os_entries *entries =
        folder ? files_list(build->project->context->files, build->project->arena, folder) : NULL;
    for (size_t i = 0; entries && i < entries->count; i++)
        if (text_in_words(path_extension(entries->items[i].name), ".sln .slnx .vcxproj"))
            return true;
    return folder && path_is_inside(build->project->file.path, folder);
}

static void examine_name(struct search *search, struct library_fault fault)
{
    const struct build *build = search->build;
    const struct link_entry *entry = &fault.entry;
    fault.named = version_in_name(entry->text);
    /* What is on the disk speaks for itself about its compiler, but not about its CUDA. */
    if (!named_version_misfits(fault.named, search->toolset, build->plan.toolkit) ||
        (fault.named.year && (entry->found || names_folder_of_projects(build, entry->text, fault.named))))
        return;
    if (!fault.product)
        fault.product = path_join(build->project->arena, path_parent(build->project->arena, build->project->file.path),
                                  entry->text);
    add_fault(search, fault, LIBRARY_NAMED_FOR_OTHER);
}

static bool may_lead_to_kit(const struct search *search, const struct link_entry *library,
                            const struct old_library_facts *facts)
{
    const struct strings words = text_split(search->build->project->arena, facts->folder, " ");
    for (size_t word = 0; word < words.count; word++) {
        for (size_t i = 0; i < search->inputs.folders.count; i++) {
            const struct value *list = search->inputs.folders.items[i].list;
            if (text_find_caseless(list->text, words.items[word]) ||
                text_find_caseless(list->origin->text, words.items[word]))
                return true;
        }
    }
    return path_name(library->text) != library->text || search->build->msbuild->lacks_sheet;
}

static void examine_library(struct search *search, struct link_entry library)
{
    const struct project *project = search->build->project;
    struct library_fault fault = {.entry = library, .product = path_name(library.text)};
    const size_t before = search->faults.count;
    const struct old_library_facts *old = library.found ? NULL : old_library_facts(fault.product);
    if (library.found) {
        fault.archive = files_shared_archive(project->context->files, library.found);
        examine_archive(search, fault);
    }
    if (old && lacks_stdio_library(search))
        add_fault(search, fault, LIBRARY_NEEDS_STDIO);
    if (old && search->toolset->year >= UNIVERSAL_RUNTIME_YEAR && !may_lead_to_kit(search, &library, old))
        add_fault(search, fault, LIBRARY_NEEDS_KIT);
    if (search->faults.count == before)
        examine_name(search, fault);
}

static bool supplies_listed_library(const struct search *search, const struct link_entry *folder)
{
    for (size_t i = 0; folder->found && i < search->inputs.libraries.count; i++) {
        const char *library = search->inputs.libraries.items[i].found;
        if (library && path_is_inside(library, folder->found))
            return true;
    }
    return false;
}

/* Boost's headers pick their libraries by a pragma, so a folder may serve though the project lists none from it. */
static void examine_unlisted(struct search *search, struct link_entry folder)
{
    const struct os_entries *entries =
        files_list(search->build->project->context->files, search->build->project->arena, folder.found);
    struct library_fault fault = {.entry = folder};
    for (size_t i = 0; entries && i < entries->count; i++) {
        const char *name = entries->items[i].name;
        if (!text_ends_caseless(name, ".lib") || !text_find_caseless(name, "boost_"))
            continue;
        if (text_find_caseless(name, "-vc14") || lists_library(search, name))
            return;
        const struct named_version named = version_in_name(name);
        if (!fault.product && named.year && named_version_misfits(named, search->toolset, 0))
            fault = (struct library_fault){.entry = folder, .product = name, .named = named};
    }
    if (fault.product)
        add_fault(search, fault, LIBRARY_FOLDER_OF_OLD);
}

struct library_faults find_library_faults(const struct build *build, const struct toolset_facts *toolset)
{
    struct search search = {.build = build, .toolset = toolset, .inputs = read_link_inputs(build)};
    for (size_t i = 0; i < search.inputs.libraries.count; i++)
        examine_library(&search, search.inputs.libraries.items[i]);
    for (size_t i = 0; i < search.inputs.folders.count; i++) {
        struct link_entry folder = search.inputs.folders.items[i];
        if (folder.found)
            examine_unlisted(&search, folder);
        folder.found = supplies_listed_library(&search, &folder) ? folder.found : NULL;
        examine_name(&search, (struct library_fault){.entry = folder});
    }
    return search.faults;
}
