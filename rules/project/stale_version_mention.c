#include "model/findings/rule.h"
#include "model/project/version_mentions.h"

static void check_other_file(struct findings *out, const struct source *source, const struct version_change *change)
{
    const struct stale_mentions mentions = find_stale_mentions(out->arena, source, change);
    for (size_t i = 0; i < mentions.count; i++) {
        const struct stale_mention *mention = &mentions.items[i];
        struct strings names = {0};
        ARRAY_PUSH(out->arena, &names, span_text(out->arena, mention->place));
        strings_add_all(out->arena, &names, &mention->others);
        const char *written = strings_prose(out->arena, &names, "and");
        const char *now = strings_prose(out->arena, &mention->now, "and");
        struct finding *found =
            mention->is_architecture
                ? report(out, mention->place, "this names %s, which %s cannot compile for", written, now)
                : report(out, mention->place, "this names %s, and the projects use %s", written, now);
        found->cause = "other files still name the old versions";
    }
}

const struct rule rule_stale_version_mention = {
    .name = "stale-version-mention",
    .severity = SEVERITY_NOTE,
    .phase = PHASE_NONE,
    .job = "review # mention{|s} of the old versions",
    .summary = "A script, CI file, Makefile or README still names a version that the projects have left",
    .explanation =
        "After fix or upgrade has changed the toolkit or toolset, these are the lines of other files that name the old "
        "one: CUDA_PATH_V11_2, CUDA\\v11.2, cuda: 11.2, cudart64_110, an sm_35 that the new toolkit dropped, v142 or "
        "Visual Studio 2019. A bare number is never listed. Nor are comments, change logs, build trees, folders of "
        "other "
        "people's code and folders that git ignores. Nothing is edited, since a line may be about the past.\n\n"
        "To see them again later, run vcxmend check --select stale-version-mention. That lists every version which no "
        "project uses.",
    .check_other_file = check_other_file,
};
