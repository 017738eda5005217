#include "engine/build_tree_findings.h"

#include "engine/build_trees.h"
#include "model/findings/rule.h"
#include "model/solver/cures.h"

static struct finding *gravest(const struct finding_list *findings)
{
    struct finding *chosen = findings->items[0];
    for (size_t i = 1; i < findings->count; i++)
        chosen = findings->items[i]->severity > chosen->severity ? findings->items[i] : chosen;
    return chosen;
}

static void speak_for_all(const struct engine_request *request, struct finding *chosen, const struct finding_list *all,
                          const char *top)
{
    struct arena *arena = request->arena;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i] != chosen)
            strings_add_all(arena, &chosen->projects, &all->items[i]->projects);
    strings_sort_unique(&chosen->projects);
    if (all->count > 1)
        ARRAY_PUSH(arena, &chosen->notes,
                   text_format(arena, "this stands for %zu places in the CMake build tree %s", all->count,
                               context_path(arena, &request->context, top)));
}

static const char *where_to_run(const struct build_tree *tree, const char *command)
{
    if (!tree->is_for_windows)
        return "";
    if (!build_tree_will_use_studio(tree) && tree->calls_nvcc && !text_starts_caseless(command, "call "))
        return ", in the x64 Native Tools Command Prompt";
    return strstr(command, " && ") ? ", in a new Command Prompt" : "";
}

static void add_command(struct finding *finding, const struct checked_tree *checked)
{
    const struct build_tree *tree = checked->tree;
    const struct tree_plan *plan = &checked->plan;
    const struct machine *machine = tree->context->machine;
    if (tree->is_foreign)
        add_note(finding, "the tree was configured in another folder or on another computer, so CMake will not use it");
    if (plan->obstacle) {
        add_note(finding, "%s", plan->obstacle);
        return;
    }
    const struct tree_command command = build_tree_command(tree, plan, &checked->changed);
    finding->command = tree->script ? command.line : NULL;
    if (tree->has_language && plan->toolkit && plan->compiler.studio && build_tree_will_use_studio(tree) &&
        machine_toolkit(machine, plan->toolkit) &&
        toolset_has_integration(machine, plan->compiler.toolset, plan->toolkit) == TRUTH_NO)
        add_note(finding, "first give Visual Studio the toolkit's build customization. %s",
                 integration_cure(tree->arena, machine, plan->compiler.toolset, plan->toolkit));
    add_note(finding, "configure the tree anew%s:\n%s", where_to_run(tree, command.line), command.line);
    if (command.left_out.count)
        add_note(finding, "add -D for %s yourself, with the value from the cache",
                 first_few(tree->arena, &command.left_out, 5));
    if (machine->assumed && !build_tree_will_use_studio(tree) && plan->toolkit && plan->toolkit != tree->toolkit)
        add_note(finding, "that is the usual folder of CUDA %s; correct it if yours is elsewhere",
                 version_text(tree->arena, plan->toolkit));
}

static void add_cure(const struct engine_request *request, const struct tree *projects, struct finding *finding,
                     struct checked_tree *checked)
{
    struct findings owner = {.arena = request->arena};
    read_checked_tree(request, projects, checked);
    finding->owner = &owner;
    const struct rule *rule = finding->rule;
    const bool is_for_script = rule->advise_for_cmake && rule->advise_for_cmake(finding, checked->tree);
    /* The other rules are about the scripts or the computer, whatever the cache holds. */
    if (!is_for_script && (rule->coupling != COUPLING_NONE || rule->checks_cached_values)) {
        add_command(finding, checked);
        finding->job = "configure the CMake build tree anew";
        /* The scripts are to be fixed first, or CMake stops at the same fault. */
        finding->phase = finding->phase == PHASE_LOAD ? PHASE_COMPILE : finding->phase;
    }
    /* Each tree has its own command, so two must not share a block of the text report. */
    finding->cause = text_format(request->arena, "%s, in %s", finding->message,
                                 context_path(request->arena, &request->context, checked->folder));
    finding->owner = NULL;
}

static const char *key_of(struct arena *arena, const struct map *build_trees, const struct finding *finding)
{
    const struct checked_tree *checked = finding->location.path ? map_get(build_trees, finding->location.path) : NULL;
    return checked ? text_format(arena, "%s %s", finding->rule->name, checked->folder) : NULL;
}

void fold_build_tree_findings(const struct engine_request *request, const struct tree *tree,
                              const struct map *build_trees, struct finding_list *findings)
{
    struct arena *arena = request->arena;
    if (!build_trees->entries.count)
        return;
    struct map by_key = {0};
    const char **keys = arena_reserve(arena, findings->count * sizeof *keys);
    for (size_t i = 0; i < findings->count; i++) {
        const char *key = keys[i] = key_of(arena, build_trees, findings->items[i]);
        struct finding_list *same = key ? map_get(&by_key, key) : NULL;
        if (key && !same)
            map_put(arena, &by_key, key, same = NEW(arena, struct finding_list));
        if (same)
            ARRAY_PUSH(arena, same, findings->items[i]);
    }
    struct map chosen = {0};
    for (size_t i = 0; i < by_key.entries.count; i++) {
        const struct finding_list *same = by_key.entries.items[i].value;
        struct finding *finding = gravest(same);
        struct checked_tree *checked = map_get(build_trees, finding->location.path);
        add_cure(request, tree, finding, checked);
        speak_for_all(request, finding, same, checked->folder);
        map_put(arena, &chosen, by_key.entries.items[i].key, finding);
    }
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (!keys[i] || map_get(&chosen, keys[i]) == findings->items[i])
            findings->items[kept++] = findings->items[i];
    findings->count = kept;
}
