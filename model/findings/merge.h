/* One cause, one finding: joins the findings that many configurations and projects make of the same line. */
#ifndef VCXMEND_MODEL_FINDINGS_MERGE_H
#define VCXMEND_MODEL_FINDINGS_MERGE_H

#include "model/findings/findings.h"

/* Joins one job's repeats and copies the result out of the job's arena. */
struct finding_list findings_keep(struct arena *arena, const struct findings *job);

/* A copy of a kept finding whose fix and notes can be changed without changing the original. The texts are shared. */
struct finding *finding_to_alter(struct arena *arena, const struct finding *kept);

/* Joins findings across jobs, for a report, and sorts them by place. The originals are not changed, but a kept
 * one that stands alone is handed on rather than copied. */
struct finding_list findings_merge(struct arena *arena, const struct finding_list *all);

#endif
