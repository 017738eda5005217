/* Everything that one run of the engine is asked: the files, the computers, the goal and the rules. */
#ifndef VCXMEND_ENGINE_REQUEST_H
#define VCXMEND_ENGINE_REQUEST_H

#include "base/messages.h"
#include "engine/progress.h"
#include "model/findings/rule.h"
#include "model/project/context.h"
#include "parsers/gitignore.h"
#include "parsers/settings/configuration.h"

struct rule_choice {
    bool is_off;
    bool has_severity;
    enum severity severity;
};

enum configuration_choice { CONFIGURATION_NEAREST, CONFIGURATION_NAMED, CONFIGURATION_NONE };

struct engine_request {
    struct arena *arena; /* holds the request and its outcome */
    const struct messages *messages;
    struct progress_listener *progress; /* may be NULL */
    size_t threads;

    /* What to read */
    struct strings paths; /* normal, as spelt on disk */
    const char *root;     /* the nearest folder that holds them all: nothing outside it is written */
    struct ignore_list excludes;
    bool lists_other_files; /* the engine sets it; see other_files.h */
    bool keep_variants;     /* they then count as excluded */
    struct map variants;    /* as engine/variants.h finds them; the engine fills it in */
    struct configuration configuration;
    enum configuration_choice configuration_choice;
    struct code_index *code; /* the context's, for whoever must change or free it */

    /* What to judge it against */
    struct context context;
    const char *assumption;            /* a line for the user that says which computer is assumed */
    const struct setup_request *setup; /* set by `match`, for the rules that compare two computers */
    const char *ssh_config_name;       /* as typed, for messages */
    bool notes_taken_options;  /* say how Nsight's option files were read, for a report without the table's remarks */
    bool may_examine_computer; /* in place of the projects, if there are none */

    /* What to report */
    ARRAY(const struct rule *) rules; /* the built-in ones, then the team's; on or off */
    ARRAY(const struct team_rule *) team_rules;
    struct map rule_choices;         /* rule name to `struct rule_choice` */
    bool debugging_rules_only;       /* projects are checked only for what stops a debugger */
    const char *baseline_name;       /* relative to the working folder, as typed; NULL when there is none */
    const struct baseline *baseline; /* NULL when there is none, or it is about to be written */

    /* What to write */
    bool write_baseline;
    bool unsafe;  /* also make the fixes that are a choice */
    bool preview; /* work the fixes out, but write nothing */
};

/* The root with all links followed. */
const char *request_real_root(struct arena *arena, const struct engine_request *request);

bool request_runs(const struct engine_request *request, const struct rule *rule);

/* Built in or the team's own; NULL when there is none. */
const struct rule *request_rule_named(const struct engine_request *request, const char *name);

/* "there is no rule NAME", with a suggestion. */
const char *describe_unknown_rule(struct arena *arena, const struct engine_request *request, const char *name);

/* "vcxmend.ini:3: ", to start a message about an entry. "" for NULL, which stands for a flag. */
const char *entry_place(const struct engine_request *request, const struct ini_entry *entry);

/* Whether the file, or a folder above it, is excluded. What holds a path that the user named is not. */
bool is_excluded(struct arena *scratch, const struct engine_request *request, const char *path);

/* Sends an error and returns false if a pattern of the team's passed its match limit. */
bool team_rules_finished(const struct engine_request *request);

#endif
