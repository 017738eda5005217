#include "engine/request.h"

#include "base/path.h"
#include "rules/team_rule.h"

const char *request_real_root(struct arena *arena, const struct engine_request *request)
{
    const char *real = os_real_path(arena, request->root);
    return real ? real : request->root;
}

bool request_runs(const struct engine_request *request, const struct rule *rule)
{
    const struct rule_choice *choice = map_get(&request->rule_choices, rule->name);
    return !choice || !choice->is_off;
}

const struct rule *request_rule_named(const struct engine_request *request, const char *name)
{
    for (size_t i = 0; i < request->rules.count; i++)
        if (text_equal_caseless(request->rules.items[i]->name, name))
            return request->rules.items[i];
    return NULL;
}

const char *describe_unknown_rule(struct arena *arena, const struct engine_request *request, const char *name)
{
    struct strings known = {0};
    for (size_t i = 0; i < request->rules.count; i++)
        ARRAY_PUSH(arena, &known, request->rules.items[i]->name);
    const char *nearest = text_nearest(name, &known);
    return nearest ? text_format(arena, "there is no rule %s; did you mean %s?", name, nearest)
                   : text_format(arena, "there is no rule %s; vcxmend rules lists them", name);
}

const char *entry_place(const struct engine_request *request, const struct ini_entry *entry)
{
    if (!entry)
        return "";
    const struct span span = entry->key_span;
    return text_format(request->arena, "%s:%zu: ", message_path(request->arena, request->messages, span.source->path),
                       source_line_number(span.source, span.start));
}

bool is_excluded(struct arena *scratch, const struct engine_request *request, const char *path)
{
    if (request->keep_variants && map_get(&request->variants, path))
        return true;
    const struct ignore_list *excludes = &request->excludes;
    if (!excludes->patterns.count || !path_is_inside(path, excludes->folder))
        return false;
    for (bool is_folder = false; !text_equal_caseless(path, excludes->folder); is_folder = true) {
        if (ignore_list_matches(excludes, path, is_folder)) {
            for (size_t i = 0; i < request->paths.count; i++)
                if (path_is_inside(request->paths.items[i], path))
                    return false;
            return true;
        }
        path = path_parent(scratch, path);
    }
    return false;
}

bool team_rules_finished(const struct engine_request *request)
{
    for (size_t i = 0; i < request->team_rules.count; i++) {
        const struct team_rule *team = request->team_rules.items[i];
        if (atomic_load(team->gave_up))
            return message_error(
                request->messages,
                "%sthe pattern of %s passed its match limit; simplify it (a repeat inside a repeat is the "
                "usual cause), or pass --ignore %s",
                entry_place(request, &team->definition->pattern), team->rule.name, team->rule.name);
    }
    return true;
}
