#include "engine/jobs.h"

#include "model/debug/debug_file.h"
#include "model/findings/merge.h"
#include "model/formats/formats.h"
#include "model/solver/plan.h"
#include "parsers/solution.h"
#include "rules/registry.h"

#include <string.h>

/* Makes the next rule the running one. False after the last. */
static bool next_rule(const struct jobs *jobs, struct findings *out, size_t *index)
{
    out->rule = *index < jobs->rules.count ? jobs->rules.items[(*index)++] : NULL;
    return out->rule != NULL;
}

void protect_generated(struct findings *out, const struct project *project)
{
    if (!project->generator)
        return;
    const bool is_cmake = text_equal(project->generator, "CMake");
    for (size_t i = 0; i < out->list.count; i++) {
        struct finding *finding = out->list.items[i];
        withdraw_fix(finding);
        add_note(finding, "%s wrote this project, so it is not edited%s", project->generator,
                 is_cmake
                     ? ""
                     : ". Change the toolset and buildcustomizations settings in its script, and run premake again");
    }
}

static void check_build(struct findings *out, const struct build *build)
{
    const size_t before = out->list.count;
    out->configuration = build->name;
    out->rule->check_build(out, build);
    for (size_t i = before; build->doubt && i < out->list.count; i++) {
        if (out->list.items[i]->severity == SEVERITY_ERROR)
            add_note(out->list.items[i], "%s", build->doubt);
        lower_severity(out->list.items[i], SEVERITY_WARNING);
    }
}

void check_project_by(const struct rule *rule, struct findings *out, const struct project *project)
{
    if (!rule_is_for(rule, project))
        return;
    out->rule = rule;
    out->project = project->file.path;
    if (rule->check_project)
        rule->check_project(out, project);
    for (size_t i = 0; rule->check_build && i < project->builds.count; i++)
        check_build(out, &project->builds.items[i]);
    out->configuration = NULL;
}

const struct project *jobs_examine(const struct jobs *jobs, struct findings *out, const struct context *context,
                                   struct project_file file)
{
    struct project *project = project_read(out->arena, context, file);
    solve_project(project, NULL);
    for (size_t i = 0; i < jobs->rules.count; i++)
        check_project_by(jobs->rules.items[i], out, project);
    protect_generated(out, project);
    return project;
}

static void check_solution(const struct jobs *jobs, struct findings *out, const struct context *context,
                           const struct solution_outline *outline)
{
    if (outline->is_whole)
        return;
    const char *path = outline->path;
    const struct solution *solution = solution_parse(out->arena, files_read(context->files, out->arena, path));
    for (size_t rule = 0; next_rule(jobs, out, &rule);)
        if (out->rule->check_solution)
            out->rule->check_solution(out, context, solution);
}

/* Other tools use these extensions too, and a sheet that nothing imports stops no build. */
static void check_sheet(struct findings *out, const struct context *context, const char *path)
{
    const struct xml_document *sheet = files_shared_xml(context->files, path);
    if (sheet->root || (!sheet->source->failure && !strstr(sheet->source->text, "<Project")) ||
        (sheet->source->failure && sheet->source->original.size))
        return;
    report_unreadable(out, sheet->problem);
    lower_severity(out->list.items[out->list.count - 1], SEVERITY_WARNING);
}

static void check_debug_file(const struct jobs *jobs, struct findings *out, const struct context *context,
                             const char *path)
{
    const struct debug_file *file = debug_file_read(out->arena, context, path);
    for (size_t i = 0; (out->rule = rule_row(i)); i++)
        if (out->rule->check_debug_file && request_runs(jobs->request, out->rule))
            out->rule->check_debug_file(out, file);
}

void jobs_check_other_file(const struct jobs *jobs, size_t job, struct findings *out, const struct context *context)
{
    const struct inventory *inventory = jobs->inventory;
    size_t index = job - inventory->projects.count;
    if (index < inventory->solutions.count)
        check_solution(jobs, out, context, &inventory->solutions.items[index]);
    else if ((index -= inventory->solutions.count) < inventory->sheets.count)
        check_sheet(out, context, inventory->sheets.items[index]);
    else
        check_debug_file(jobs, out, context, inventory->debug_files.items[index - inventory->sheets.count]);
}

/* `match` is about debugging, and must not start to upgrade projects. */
static bool checks_projects(const struct engine_request *request, const struct rule *rule)
{
    return request_runs(request, rule) && (!request->debugging_rules_only || rule->is_for_debugging);
}

struct finding_list keep_findings(const struct engine_request *request, struct arena *kept, struct findings *out)
{
    size_t count = 0;
    for (size_t i = 0; i < out->list.count; i++) {
        struct finding *finding = out->list.items[i];
        const struct rule_choice *choice = map_get(&request->rule_choices, finding->rule->name);
        /* What stands in the way of an upgrade does so whatever the team calls it. */
        finding->holds_upgrade |= finding->rule->coupling == COUPLING_LEADS && finding->severity == SEVERITY_ERROR;
        if (choice && choice->has_severity)
            finding->severity = choice->severity;
        if (!choice || !choice->is_off)
            out->list.items[count++] = finding;
    }
    out->list.count = count;
    return findings_keep(kept, out);
}

struct finding_list jobs_check_whole(struct arena *arena, const struct jobs *jobs, const struct tree *tree,
                                     const struct debug_setup *setup)
{
    struct arena scratch = {0};
    struct findings out = {.arena = &scratch};
    for (size_t rule = 0; next_rule(jobs, &out, &rule);)
        if (out.rule->check_tree)
            out.rule->check_tree(&out, tree);
    for (size_t i = 0; setup && (out.rule = rule_row(i)); i++)
        if (out.rule->check_setup && request_runs(jobs->request, out.rule))
            out.rule->check_setup(&out, setup);
    const struct finding_list kept = keep_findings(jobs->request, arena, &out);
    arena_free(&scratch);
    return kept;
}

static bool choices_interact(const struct context *context, size_t project_count)
{
    const struct visual_studio *studio = machine_visual_studio(context->machine);
    const bool several_toolkits = !context->goal.cuda && context->machine->toolkits.count > 1;
    const bool several_toolsets = !context->goal.toolset && studio &&
                                  (studio->toolsets.entries.count > 1 || context->machine->visual_studios.count > 1);
    return project_count > 1 && (context->goal.upgrade || several_toolkits || several_toolsets);
}

struct jobs jobs_list(struct arena *arena, const struct engine_request *request, const struct inventory *inventory)
{
    struct jobs jobs = {.request = request, .inventory = inventory};
    jobs.count =
        inventory->projects.count + inventory->solutions.count + inventory->sheets.count + inventory->debug_files.count;
    jobs.chooses_for_groups = choices_interact(&request->context, inventory->projects.count);
    for (size_t i = 0; i < request->rules.count; i++)
        if (checks_projects(request, request->rules.items[i]))
            ARRAY_PUSH(arena, &jobs.rules, request->rules.items[i]);
    return jobs;
}
