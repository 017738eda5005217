/* Makes builds of a Visual Studio 2005 or 2008 project, whose settings are attributes of <Tool> elements. */
#include "base/path.h"
#include "model/formats/vcproj/legacy.h"
#include "model/formats/vcproj/vcproj_format.h"
#include "parsers/template.h"

#include <stdlib.h>
#include <string.h>

static const char path_macros[] = "Input* IntDir OutDir Project* Solution* Target* VC*Dir *Name CUDA_*PATH*";

enum { SHEET_LIMIT = 64 };

/* The elements that hold one configuration's tools: its own, then those of its sheets, the strongest first. */
struct scopes {
    ARRAY_FIELDS(const struct xml_element *);
    bool lacks_sheet;
};

static bool is_cuda_tool(const struct xml_element *element)
{
    const char *name = xml_attribute_text(element, "Name");
    return xml_is(element, "Tool") && text_find_caseless(name, "cuda") && text_ends_caseless(name, "Rule");
}

static const struct xml_element *cuda_tool(const struct xml_element *scope)
{
    FOR_EACH_CHILD (child, scope)
        if (is_cuda_tool(child))
            return child;
    return NULL;
}

static const char *sheet_path(const struct project *project, const struct xml_element *scope, const char *written)
{
    struct arena *arena = project->arena;
    const char *solution = project->file.solution ? project->file.solution : project->file.path;
    written = text_replace(arena, written, "\"", "");
    const char *base = scope->span.source->path;
    if (text_starts_caseless(written, "$(SolutionDir)") || text_starts_caseless(written, "$(ProjectDir)")) {
        base = text_starts_caseless(written, "$(S") ? solution : project->file.path;
        written = text_format(arena, "./%s", strchr(written, ')') + 1);
    }
    return files_find(project->context->files, arena, path_join(arena, path_parent(arena, base), written), NULL);
}

static void add_scope(const struct project *project, struct scopes *scopes, const struct xml_element *scope)
{
    ARRAY_PUSH(project->arena, scopes, scope);
    const struct strings sheets = text_split(project->arena, xml_attribute_text(scope, "InheritedPropertySheets"), ";");
    for (size_t i = sheets.count; i-- > 0;) {
        if (text_starts_caseless(sheets.items[i], "$(VCInstallDir)"))
            continue;
        const char *path = scopes->count < SHEET_LIMIT ? sheet_path(project, scope, sheets.items[i]) : NULL;
        const struct xml_element *sheet = path ? files_shared_xml(project->context->files, path)->root : NULL;
        if (sheet)
            add_scope(project, scopes, sheet);
        scopes->lacks_sheet |= !sheet;
    }
}

/* `own` is the file's tool, or NULL. */
static const struct fragment *cuda_setting(const struct scopes *scopes, const struct xml_element *own, const char *name)
{
    const struct fragment *setting = own ? xml_attribute(own, name) : NULL;
    for (size_t i = 0; !setting && i < scopes->count; i++) {
        const struct xml_element *tool = cuda_tool(scopes->items[i]);
        setting = tool ? xml_attribute(tool, name) : NULL;
    }
    return setting;
}

static void add_architecture(struct arena *arena, struct code_targets *targets, const struct fragment *setting,
                             const char *fallback)
{
    const struct value *value = setting ? value_literal(arena, setting) : value_make(arena, PIECE_DEFAULT, fallback);
    if (text_equal(value->text, "0"))
        return;
    /* Some early rules may count their choices from 1 instead. */
    if (value->length != 2 || strspn(value->text, "0123456789") != 2) {
        targets->incomplete = true;
        return;
    }
    const struct code_target target = {.form = TARGET_ATTRIBUTE,
                                       .value = value,
                                       .range = {0, value->length},
                                       .has_native_code = true,
                                       .has_ptx = true,
                                       .is_default = !setting};
    code_targets_add_number(arena, targets, target,
                            (struct architecture){.number = (int)strtol(value->text, NULL, 10), .range = target.range});
}

/* Cuda.rules 2.3 has one Arch. The later files have three, of which the first two are 10 and 20 unless set. */
static void read_architectures(struct arena *arena, struct compilation *compilation, const struct scopes *scopes,
                               const struct xml_element *own, bool is_installed_kind)
{
    const struct fragment *single = cuda_setting(scopes, own, "Arch");
    const struct fragment *first = cuda_setting(scopes, own, "Arch1");
    const struct fragment *second = cuda_setting(scopes, own, "Arch2");
    const struct fragment *third = cuda_setting(scopes, own, "Arch3");
    const bool has_three = first || second || third || is_installed_kind;
    add_architecture(arena, &compilation->targets, has_three ? first : single, "10");
    add_architecture(arena, &compilation->targets, second, has_three && !compilation->single_target ? "20" : "0");
    add_architecture(arena, &compilation->targets, third, "0");
    compilation->targets.incomplete |= scopes->lacks_sheet || (!has_three && !single);
}

static void add_compilation(struct build *build, const struct scopes *scopes, const struct xml_element *own,
                            struct span place)
{
    struct arena *arena = build->project->arena;
    const struct fragment *extra = cuda_setting(scopes, own, "ExtraNvccOptions");
    const struct fragment *output = cuda_setting(scopes, own, "NvccCompilation");
    const struct fragment *debug = cuda_setting(scopes, own, "GPUDebugInfo");
    const struct value *options = extra ? template_value(arena, extra, path_macros) : NULL;
    const bool is_installed_kind =
        text_find_caseless(path_name(build->project->legacy->rules.file->text), "NvCudaRuntime");
    struct compilation compilation = {.tool = own ? own : cuda_tool(scopes->items[0]), .place = place};
    if (compilation.tool)
        compilation.place = xml_name_span(compilation.tool);
    compilation.options = command_line_parse(arena, options, (struct range){0, options ? options->length : 0});
    compilation.single_target = output && !text_equal(output->text, "0");
    compilation.makes_cubin = output && text_equal(output->text, "3");
    read_architectures(arena, &compilation, scopes, own, is_installed_kind);
    code_targets_add_options(arena, &compilation.targets, &compilation.options);

    const struct nvcc_option *typed = command_line_find(&compilation.options, "-G --device-debug -G0");
    if (typed || debug) {
        compilation.device_debug = truth_of(typed || text_equal_caseless(debug->text, "true"));
        compilation.device_debug_place = typed ? value_place(options, typed->range) : debug->raw;
    } else if (is_installed_kind && !scopes->lacks_sheet) {
        compilation.device_debug = TRUTH_NO;
    }
    ARRAY_PUSH(arena, &build->compilations, compilation);
}

/* Rules know each tool by the name that MSBuild later gave it. */
static const char *tool_name(const struct xml_element *tool)
{
    static const char *const names[][2] = {
        {"VCCLCompilerTool", "ClCompile"},
        {"VCLinkerTool", "Link"},
        {"VCLibrarianTool", "Lib"},
        {"VCCustomBuildTool", "CustomBuild"},
        {"VCPreBuildEventTool", "PreBuildEvent"},
        {"VCPreLinkEventTool", "PreLinkEvent"},
        {"VCPostBuildEventTool", "PostBuildEvent"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_caseless(xml_attribute_text(tool, "Name"), names[i][0]))
            return names[i][1];
    return is_cuda_tool(tool) ? "CudaCompile" : tool->name;
}

static void read_tools(struct build *build, const struct xml_element *scope)
{
    struct arena *arena = build->project->arena;
    FOR_EACH_CHILD (tool, scope) {
        for (size_t i = 0; i < tool->attribute_count; i++) {
            const struct xml_attribute *attribute = &tool->attributes[i];
            /* The files that a custom step waits for reach no tool. */
            if (text_equal(attribute->name, "Name") ||
                (text_equal(attribute->name, "AdditionalDependencies") && xml_attribute(tool, "CommandLine")))
                continue;
            const bool is_command = text_equal(attribute->name, "CommandLine");
            ARRAY_PUSH(arena, &build->settings,
                       (struct setting){tool_name(tool), is_command ? "Command" : attribute->name,
                                        value_literal(arena, &attribute->value)});
            if (is_command)
                build_add_commands(arena, build, template_value(arena, &attribute->value, path_macros));
        }
    }
}

static const struct xml_element *file_configuration(const struct xml_element *file, const char *name)
{
    FOR_EACH_CHILD (child, file)
        if (xml_is(child, "FileConfiguration") && text_equal_caseless(xml_attribute_text(child, "Name"), name))
            return child;
    return NULL;
}

static void read_files(struct build *build, const struct scopes *scopes, const struct xml_element *files)
{
    bool has_shared = false;
    for (const struct xml_element *file = files; file; file = xml_walk(file, files)) {
        const struct fragment *path = xml_is(file, "File") ? xml_attribute(file, "RelativePath") : NULL;
        const struct xml_element *scope = path ? file_configuration(file, build->name) : NULL;
        if (!path || (scope && text_equal_caseless(xml_attribute_text(scope, "ExcludedFromBuild"), "true")))
            continue;
        if (scope)
            read_tools(build, scope);
        const struct xml_element *tool = scope ? xml_child(scope, "Tool") : NULL;
        if (!build->project->legacy->rules.file || !(tool ? is_cuda_tool(tool) : text_ends_caseless(path->text, ".cu")))
            continue;
        const bool has_own_settings = tool && tool->attribute_count > 1;
        if (has_own_settings || !has_shared)
            add_compilation(build, scopes, has_own_settings ? tool : NULL, path->raw);
        has_shared |= !has_own_settings;
    }
}

static void add_build(struct project *project, const struct xml_element *configuration, const struct fragment *name)
{
    struct build build = {.project = project, .name = name->text, .place = name->raw};
    build.is_32_bit = text_ends_caseless(build.name, "|Win32");
    build.is_for_debugging = text_starts_caseless(build.name, "Debug");
    build.toolkit = project->legacy->rules.version;
    build.loads_toolkit_rules = build.toolkit != 0;
    build.fixed_msc = project->legacy->msc;
    struct scopes scopes = {0};
    add_scope(project, &scopes, configuration);
    for (size_t i = 0; i < scopes.count; i++)
        read_tools(&build, scopes.items[i]);
    read_files(&build, &scopes, xml_child(project->document->root, "Files"));
    ARRAY_PUSH(project->arena, &project->builds, build);
}

void parse_vcproj_project(struct project *project)
{
    project_parse_xml(project, "VisualStudioProject", "its root element is not <VisualStudioProject>");
}

void read_vcproj_project(struct project *project)
{
    const struct xml_element *root = project->document->root;
    if (strstr(project->source->text, "CMAKE_INTDIR"))
        project->generator = "CMake";
    project->legacy = legacy_read(project);
    const struct xml_element *configurations = xml_child(root, "Configurations");
    if (project->legacy->obstacle || !project->legacy->uses_cuda || !configurations)
        return;
    FOR_EACH_CHILD (configuration, configurations)
        if (xml_attribute(configuration, "Name"))
            add_build(project, configuration, xml_attribute(configuration, "Name"));
}
