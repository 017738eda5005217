/* Makes builds of a .cproject, as the standalone Nsight Eclipse Edition or the later Eclipse Plugins write it. */
#include "model/formats/eclipse/eclipse_project.h"

#include "model/formats/eclipse/eclipse_format.h"
#include "parsers/template.h"

#include <stdlib.h>
#include <string.h>

static const char tool_variables[] = "COMMAND FLAGS OUTPUT* INPUTS nvcc workspace_loc* project_loc* Proj* cuda_*";

static bool extends(const struct xml_element *element, const char *name, const char *super_class)
{
    return xml_is(element, name) && text_equal(xml_attribute_text(element, "superClass"), super_class);
}

static const struct xml_element *storage_module(const struct xml_element *parent, const char *identifier)
{
    FOR_EACH_CHILD (child, parent)
        if (xml_is(child, "storageModule") && text_equal(xml_attribute_text(child, "moduleId"), identifier))
            return child;
    return NULL;
}

static const struct xml_element *architecture_module(const struct xml_element *tool)
{
    while (tool && !xml_is(tool, "cconfiguration"))
        tool = tool->parent;
    return tool ? storage_module(tool, "com.nvidia.cuda.ide.build.project.ICudaProjectConfiguration") : NULL;
}

bool eclipse_is_standalone(const struct xml_element *tool)
{
    return extends(tool, "tool", "nvcc.compiler.base");
}

const char *eclipse_debug_class(const struct xml_element *tool)
{
    return eclipse_is_standalone(tool) ? "nvcc.compiler.deviceDebug"
                                       : "com.nvidia.cuda.toolchain.compiler.device-debug";
}

const struct xml_element *eclipse_option(const struct xml_element *tool, const char *super_class)
{
    FOR_EACH_CHILD (child, tool)
        if (extends(child, "option", super_class))
            return child;
    return NULL;
}

const struct xml_element *eclipse_architecture_list(const struct xml_element *tool)
{
    const struct xml_element *module = architecture_module(tool);
    return module ? xml_child(module, "executable") : NULL;
}

/* The tools of files and folders extend this one by its own identifier, so they are not found here. */
static const struct xml_element *find_compiler(const struct xml_element *configuration)
{
    for (const struct xml_element *element = configuration; element; element = xml_walk(element, configuration))
        if (eclipse_is_standalone(element) || extends(element, "tool", "nvcc.compiler"))
            return element;
    return NULL;
}

static enum truth option_truth(const struct xml_element *option)
{
    const char *value =
        option ? xml_attribute_text(option, xml_attribute(option, "value") ? "value" : "defaultValue") : "";
    return *value ? truth_of(text_equal_caseless(value, "true")) : TRUTH_UNKNOWN;
}

static int small_number(const char *text, size_t digit_limit)
{
    const size_t length = strspn(text, "0123456789");
    return length && length <= digit_limit && !text[length] ? (int)strtol(text, NULL, 10) : -1;
}

static void read_elements(struct arena *arena, struct compilation *compilation)
{
    const struct xml_element *list = eclipse_architecture_list(compilation->tool);
    for (const struct xml_element *element = list ? list->first_child : NULL; element; element = element->next) {
        const bool is_ptx = xml_is(element, "ptx");
        const int major = small_number(xml_attribute_text(element, "major"), 2);
        const int minor = small_number(xml_attribute_text(element, "minor"), 1);
        if ((!is_ptx && !xml_is(element, "sass")) || major < 1 || minor < 0) {
            compilation->targets.incomplete = true;
            continue;
        }
        struct fragment *whole = NEW(arena, struct fragment);
        *whole = fragment_decode(arena, element->span, ESCAPING_NONE);
        whole->element = element;
        const struct code_target target = {.form = TARGET_ELEMENT,
                                           .value = value_literal(arena, whole),
                                           .range = {0, whole->length},
                                           .has_native_code = !is_ptx,
                                           .has_ptx = is_ptx};
        code_targets_add_number(
            arena, &compilation->targets, target,
            (struct architecture){.number = major * 10 + minor, .is_virtual = is_ptx, .range = target.range});
    }
}

/* Reads the end of an option's class: "52_sass" or "90a_ptx". */
static bool read_switch_name(const char *super_class, struct architecture *name)
{
    const size_t start = sizeof ECLIPSE_SWITCH_PREFIX - 1;
    const size_t digits =
        text_starts_caseless(super_class, ECLIPSE_SWITCH_PREFIX) ? strspn(super_class + start, "0123456789") : 0;
    if (digits < 2 || digits > 3)
        return false;
    *name =
        (struct architecture){.number = (int)strtol(super_class + start, NULL, 10), .range = {start, start + digits}};
    if (is_letter(super_class[name->range.end]))
        name->suffix = super_class[name->range.end++];
    name->is_virtual = text_equal(super_class + name->range.end, "_ptx");
    return name->is_virtual || text_equal(super_class + name->range.end, "_sass");
}

/* The plug-ins of CUDA 12.1 turn nvcc's own default on by themselves; other releases are taken to do the same. */
static void read_switches(struct arena *arena, struct compilation *compilation)
{
    compilation->adds_default = true;
    FOR_EACH_CHILD (option, compilation->tool) {
        const struct fragment *super_class = xml_attribute(option, "superClass");
        struct architecture name;
        if (!super_class || !read_switch_name(super_class->text, &name))
            continue;
        const enum truth is_on = option_truth(option);
        if (is_on == TRUTH_NO && name.is_virtual && (name.number == 52 || name.number == 75))
            compilation->adds_default = false;
        const struct code_target target = {.form = TARGET_SWITCH,
                                           .value = value_literal(arena, super_class),
                                           .range = {name.range.start - (sizeof "sm_" - 1), super_class->length},
                                           .has_native_code = !name.is_virtual,
                                           .has_ptx = name.is_virtual};
        if (is_on == TRUTH_YES)
            code_targets_add_number(arena, &compilation->targets, target, name);
    }
}

/* Options that have no box of their own are typed into the tool's command or its pattern. */
static const struct value *typed_command(struct arena *arena, const struct xml_element *tool)
{
    const struct fragment *command = xml_attribute(tool, "command");
    const struct fragment *pattern = xml_attribute(tool, "commandLinePattern");
    struct value_builder builder = {.text.arena = arena};
    if (command)
        template_add(&builder, command, tool_variables);
    template_add_text(&builder, " ");
    if (pattern)
        template_add(&builder, pattern, tool_variables);
    return value_finish(&builder, pattern ? pattern : command);
}

static void read_device_debug(struct compilation *compilation, const struct build *build,
                              const struct xml_element *configuration)
{
    const char *super_class = eclipse_debug_class(compilation->tool);
    const struct xml_element *option = eclipse_option(compilation->tool, super_class);
    const struct nvcc_option *typed = command_line_find(&compilation->options, "-G --device-debug");
    compilation->device_debug = option_truth(option);
    if (option)
        compilation->device_debug_place =
            xml_attribute(option, "value") ? xml_attribute(option, "value")->raw : xml_name_span(option);
    if (compilation->device_debug == TRUTH_UNKNOWN)
        compilation->device_debug = truth_of(build->is_for_debugging && !eclipse_is_standalone(compilation->tool));
    if (typed && compilation->device_debug == TRUTH_NO) {
        compilation->device_debug = TRUTH_YES;
        compilation->device_debug_place = value_place(compilation->options.value, typed->range);
    }
    /* It may be on for just the files that are being debugged. */
    for (const struct xml_element *element = configuration; element && compilation->device_debug == TRUTH_NO;
         element = xml_walk(element, configuration))
        if (text_starts_caseless(xml_attribute_text(element, "superClass"), super_class) &&
            option_truth(element) == TRUTH_YES)
            compilation->device_debug = TRUTH_UNKNOWN;
}

static void add_compilation(struct arena *arena, struct build *build, const struct xml_element *configuration,
                            const struct xml_element *tool)
{
    const struct value *command = typed_command(arena, tool);
    struct compilation compilation = {.tool = tool, .place = xml_name_span(tool)};
    compilation.options = command_line_parse(arena, command, (struct range){0, command->length});
    if (eclipse_is_standalone(tool))
        read_elements(arena, &compilation);
    else
        read_switches(arena, &compilation);
    code_targets_add_options(arena, &compilation.targets, &compilation.options);
    read_device_debug(&compilation, build, configuration);
    build->toolkit = toolkit_of_command(build->project->context->machine, command);
    ARRAY_PUSH(arena, &build->compilations, compilation);
}

static void read_settings(struct arena *arena, struct build *build, const struct xml_element *configuration)
{
    static const char *const names[] = {"value",     "command",      "commandLinePattern",
                                        "arguments", "prebuildStep", "postbuildStep"};
    for (const struct xml_element *element = configuration; element; element = xml_walk(element, configuration)) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const struct fragment *text = xml_attribute(element, names[i]);
            if (text && strchr(text->text, '/'))
                ARRAY_PUSH(arena, &build->settings, (struct setting){"Eclipse", names[i], value_literal(arena, text)});
        }
    }
}

/* With a makefile of the user's own, the options of the tools reach no compiler. */
static bool is_managed(const struct xml_element *tool)
{
    const struct xml_element *builder = xml_child(tool->parent, "builder");
    return !builder || !text_equal_caseless(xml_attribute_text(builder, "managedBuildOn"), "false");
}

static void add_build(struct project *project, const struct xml_element *configuration)
{
    struct arena *arena = project->arena;
    const struct xml_element *tool = find_compiler(configuration);
    const struct fragment *name = xml_attribute(configuration, "name");
    const char *type = text_find_caseless(xml_attribute_text(configuration, "buildProperties"), "buildType.");
    struct build build = {.project = project, .name = name ? name->text : ""};
    build.place = name ? name->raw : xml_name_span(configuration);
    build.is_for_debugging = type ? text_starts_caseless(type, "buildType.debug")
                                  : text_find_caseless(xml_attribute_text(configuration, "parent"), ".debug") != NULL;
    build.is_elsewhere = !machine_may_have_path(project->context->machine, "/");
    if (tool && is_managed(tool))
        add_compilation(arena, &build, configuration, tool);
    if (!build.is_elsewhere)
        read_settings(arena, &build, configuration);
    ARRAY_PUSH(arena, &project->builds, build);
}

void read_eclipse_project(struct project *project)
{
    if (!text_mentions_toolkit(project->source->text))
        return;
    project->document = xml_parse(project->arena, project->source);
    project->problem = project->document->problem;
    const struct xml_element *root = project->document->root;
    for (const struct xml_element *element = root; element; element = xml_walk(element, root))
        if (xml_is(element, "configuration") && element->parent &&
            text_equal(xml_attribute_text(element->parent, "moduleId"), "cdtBuildSystem"))
            add_build(project, element);
}
