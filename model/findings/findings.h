/* What rules report. A finding holds no pointer into a source, so it can outlive the project that it is about. */
#ifndef VCXMEND_MODEL_FINDINGS_FINDINGS_H
#define VCXMEND_MODEL_FINDINGS_FINDINGS_H

#include "base/map.h"
#include "facts/facts.h"
#include "parsers/source.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

/* Safe: the project cannot work without it and the intent is clear. Unsafe: it is a choice. */
enum fix_kind { FIX_NONE, FIX_UNSAFE, FIX_SAFE };

/* How the team has said that a finding is to be neither reported nor fixed. */
enum acceptance { ACCEPTED_NOT, ACCEPTED_BY_COMMENT, ACCEPTED_BY_EXCLUDE, ACCEPTED_BY_BASELINE };

/* The order of fixes. Of two that want the same bytes, the earlier stage wins; engine/fix_policy.c says which wait. */
enum fix_stage {
    STAGE_VERSIONS = -2, /* changes the toolkit or toolset, which the project's conditions may test */
    STAGE_REPLACEMENTS,  /* replaces an entry that the fix of another configuration may want to drop */
    STAGE_SETTINGS,      /* all others, and the default */
    STAGE_PORTABILITY,   /* adds alternatives to the project as the other stages leave it */
};

/* What a finding stops. The text report tells of the earliest first. */
enum phase {
    PHASE_LOAD = -1,
    PHASE_COMPILE, /* the default */
    PHASE_LINK,
    PHASE_RUN,
    PHASE_DEBUG,
    PHASE_NONE, /* nothing: it is a matter of choice or tidiness */
};

struct location {
    const char *path; /* NULL for a finding about no file */
    size_t offset;
    size_t line; /* both from 1; the column counts characters */
    size_t column;
    const char *excerpt; /* the line, or the part of a very long one that holds the place */
    size_t mark_start;   /* the bytes of the excerpt to underline */
    size_t mark_end;
};

struct related {
    struct location location;
    const char *message;
};

/* Replaces bytes of a source's text. */
struct edit {
    const char *path;
    size_t start;
    size_t end;
    const char *text;
};

/* Applied all together or not at all. */
struct edits {
    ARRAY_FIELDS(struct edit);
    struct arena *arena; /* where the edit_ helpers allocate */
};

struct fix {
    enum fix_kind kind;
    enum fix_stage stage;
    const char *description;
    const char *consequence; /* what the user should know once it is made, a line for each thing; or NULL */
    bool consequence_is_warning;
    const char *support; /* names from the support header that it needs although no edit writes them; or NULL */
    struct edits edits;
};

struct finding {
    const struct rule *rule;
    enum severity severity;
    const char *message;
    struct location location;
    struct strings notes;
    ARRAY(struct related) related;
    struct strings projects; /* normal paths */
    struct strings configurations;

    /* The first two start as the rule's, which describes them. */
    enum phase phase;
    const char *job;
    const char *command; /* one that does the job, fit to paste, if vcxmend cannot; or NULL */
    const char *cause;   /* a rule's findings with one cause share a block of the text report; NULL: the message */

    const char *unless_built; /* it is void if a project of the tree makes this library, or fills this folder */

    struct fix fix;
    size_t portable_places; /* how many uses in the source --sources ports, whether or not it was given */
    bool needs_upgrade;     /* it has no fix now, but has one under `upgrade` */
    bool holds_upgrade;     /* though it is no error, the project's versions must not be changed */

    enum acceptance acceptance;
    struct findings *owner; /* while its rule runs */
};

struct finding_list {
    ARRAY_FIELDS(struct finding *);
};

/* Collects the findings of one job. Rules may allocate in its arena. */
struct findings {
    struct arena *arena;
    struct finding_list list;
    const struct rule *rule;   /* the one that is running */
    const char *project;       /* what new findings are about, or NULL */
    const char *configuration; /* likewise */
    const char *lasting;       /* a path that outlives all findings, so that keeping them need not copy it; or NULL */
    struct map line_tables;
};

/* A finding of the running rule, with its severity. The message starts in lower case and has no full stop. */
struct finding *report(struct findings *out, struct span span, const char *format, ...) PRINTF_LIKE(3);
struct finding *report_at(struct findings *out, struct location location, const char *format, ...) PRINTF_LIKE(3);

void add_note(struct finding *finding, const char *format, ...) PRINTF_LIKE(2);

/* A note about what the fix costs, which is repeated in the summary after the fix is made. */
void add_consequence(struct finding *finding, const char *text);

/* A consequence that may break the build, such as a prebuilt library that the new toolset lacks. */
void add_grave_consequence(struct finding *finding, const char *text);
void add_related(struct finding *finding, struct span span, const char *message);

/* Never raises it. */
void lower_severity(struct finding *finding, enum severity severity);

/* An unverified fact gives a warning at most. */
void rest_on_fact(struct finding *finding, enum confidence confidence);

/* Says that the edits added to this finding are a fix; without edits, it is none. */
void offer_fix(struct finding *finding, enum fix_kind kind, const char *format, ...) PRINTF_LIKE(3);

/* The text goes into the file as it is; the edit_ helpers escape it and lay it out. */
void add_edit(struct edits *edits, struct span span, const char *text);

/* Takes back the edits and the offer. */
void withdraw_fix(struct finding *finding);

struct location locate(struct findings *out, struct span span);
struct location location_copy(struct arena *arena, struct location location);

const char *severity_name(enum severity severity);
const char *fix_name(enum fix_kind kind);

#endif
