#include "model/project/project.h"

#include "base/path.h"
#include "model/project/format.h"
#include "parsers/toolkit_path.h"

#include <string.h>

/* "$nvcc" is VS Code's name for a way to read error messages. */
bool text_mentions_toolkit(const char *text)
{
    struct toolkit_path found;
    for (const char *at = text; (at = text_find_caseless(at, "nvcc")); at++)
        if (at - text < 2 || !text_starts_caseless(at - 2, "\"$nvcc\""))
            return true;
    return find_toolkit_path(text, 0, &found);
}

const char *find_from_project(const struct build *build, const char *written, enum os_kind wanted)
{
    const struct project *project = build->project;
    const char *path = path_join(project->arena, path_parent(project->arena, project->file.path), written);
    enum os_kind kind = OS_MISSING;
    path = files_find(project->context->files, project->arena, path, &kind);
    return kind == wanted ? path : NULL;
}

const struct build *typical_build(const struct project *project)
{
    const struct build *typical = NULL;
    for (size_t i = 0; i < project->builds.count; i++) {
        const struct build *build = &project->builds.items[i];
        if (!typical || (typical->is_32_bit && !build->is_32_bit))
            typical = build;
    }
    return typical;
}

const struct toolkit_facts *build_toolkit(const struct build *build)
{
    return build->plan.toolkit ? toolkit_facts(build->plan.toolkit) : NULL;
}

bool build_is_possible(const struct build *build)
{
    const struct toolkit_facts *toolkit = build_toolkit(build);
    if (!build->is_32_bit || !toolkit)
        return true;
    const struct toolset_facts *toolset = build->plan.toolset ? toolset_facts(build->plan.toolset) : NULL;
    const struct compiler_facts *limit = toolkit->win32_msc_max ? compiler_facts(toolkit->win32_msc_max) : NULL;
    return toolkit->win32 && (!toolset || !limit || toolset->year <= toolset_facts(limit->toolset)->year);
}

const char *library_without_32_bit(const struct build *build)
{
    struct arena *arena = build->project->arena;
    if (!build->is_32_bit || !build->link_inputs || !build->path_toolkit || build->is_static_library)
        return NULL;
    const struct ranges entries = value_entries(arena, build->link_inputs);
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = path_name(value_slice(arena, build->link_inputs, entries.items[i]));
        if (library_is_64_bit_only(name))
            return name;
    }
    return NULL;
}

void excuse_if_unused(struct finding *finding, const struct build *build)
{
    if (!build_is_possible(build) && build->project->has_64_bit)
        lower_severity(finding, SEVERITY_NOTE);
}

const struct value *compilation_setting(const struct build *build, const struct compilation *compilation,
                                        const char *name)
{
    const struct project_format *format = build->project->format;
    return format->setting && !compilation->is_command ? format->setting(build, compilation, name) : NULL;
}

int toolkit_of_command(const struct machine *machine, const struct value *script)
{
    struct toolkit_path found = {0};
    while (find_toolkit_path(script->text, found.end, &found)) {
        const char *rest = script->text + found.end + strspn(script->text + found.end, "\\/");
        if (text_starts_caseless(rest, "bin") && text_starts_caseless(rest + 3 + strspn(rest + 3, "\\/"), "nvcc"))
            return machine->toolkits.count && !machine_toolkit(machine, found.version) ? 0 : found.version;
    }
    return 0;
}

/* Whether all the files that it is given are objects and libraries, whose code another call has made. */
static bool only_links(const struct command_line *line)
{
    bool has_object = false;
    for (size_t i = 0; i < line->options.count; i++) {
        const char *word = line->options.items[i].name;
        if (text_ends_caseless(word, ".cu"))
            return false;
        has_object |= *word != '-' && text_in_words(path_extension(word), ".o .obj");
    }
    return has_object;
}

void read_output_options(struct compilation *compilation)
{
    const struct command_line *line = &compilation->options;
    compilation->single_target = command_line_find(line, "-ptx --ptx -cubin --cubin -optix-ir --optix-ir") != NULL;
    compilation->makes_cubin = command_line_find(line, "-cubin --cubin") != NULL;
}

void build_add_nvcc_calls(struct arena *arena, struct build *build, struct command_lines calls)
{
    for (size_t i = 0; i < calls.count; i++) {
        struct compilation compilation = {.is_command = true, .options = calls.items[i]};
        const struct command_line *line = &compilation.options;
        if (!line->options.count || command_line_find(line, "--version -V"))
            continue;
        compilation.place = value_place(line->value, line->options.items[0].range);
        code_targets_add_options(arena, &compilation.targets, line);
        read_output_options(&compilation);
        compilation.targets.incomplete |= only_links(line);
        const struct nvcc_option *debug = command_line_find(line, "-G --device-debug -G0");
        if (debug)
            compilation.device_debug_place = value_place(line->value, debug->range);
        if (debug || !compilation.targets.incomplete)
            compilation.device_debug = truth_of(debug != NULL);
        ARRAY_PUSH(arena, &build->compilations, compilation);
    }
}

void build_add_commands(struct arena *arena, struct build *build, const struct value *script)
{
    build_add_nvcc_calls(arena, build, find_nvcc_calls(arena, script));
}

void project_parse_xml(struct project *project, const char *root_name, const char *objection)
{
    project->document = xml_parse(project->arena, project->source);
    project->problem = project->document->problem;
    const struct xml_element *root = project->document->root;
    if (root && !xml_is(root, root_name))
        project->problem = (struct problem){objection, xml_name_span(root)};
}
