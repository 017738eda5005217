/* The GPU architectures that a compilation asks for, whichever format names them. */
#ifndef VCXMEND_MODEL_PROJECT_CODE_TARGETS_H
#define VCXMEND_MODEL_PROJECT_CODE_TARGETS_H

#include "parsers/shell/command_line.h"

/* compute_90a is {90, 'a', virtual}. */
struct architecture {
    int number;
    char suffix;
    bool is_virtual;
    struct range range; /* its digits and suffix */
};

enum target_form {
    TARGET_PAIR,      /* an entry of CodeGeneration */
    TARGET_GENCODE,   /* -gencode arch=...,code=... */
    TARGET_ARCH,      /* -arch, with its -code if there is one */
    TARGET_ATTRIBUTE, /* Arch1 to Arch3 of a .vcproj: a bare number, 0 for none */
    TARGET_SWITCH,    /* an Eclipse option that turns one architecture on */
    TARGET_ENTRY,     /* an entry of CMake's CUDA_ARCHITECTURES */
    TARGET_ELEMENT,   /* an Eclipse <sass> or <ptx> with major and minor */
};

struct code_target {
    enum target_form form;
    const struct value *value;
    struct range range;
    ARRAY(struct architecture) names; /* what it compiles for comes first */
    const void *statement;            /* what it shares with those that are reported with it; NULL: its fragment */
    bool has_native_code;             /* for each name that is not virtual */
    bool has_ptx;                     /* for the first name */
    bool is_malformed;
    bool is_default; /* the toolkit's own choice, written nowhere in the project */
    bool is_split;   /* it has parts outside `range`, so it cannot simply be cut out */
};

struct code_targets {
    ARRAY_FIELDS(struct code_target);
    bool incomplete; /* there may be others: a part is unknown, or says "native" or "all" */
};

void code_targets_add_pairs(struct arena *arena, struct code_targets *targets, const struct value *code_generation,
                            bool with_ptx);
void code_targets_add_options(struct arena *arena, struct code_targets *targets, const struct command_line *line);

/* One number that the range holds, or, for TARGET_ELEMENT, that the value's element stands for. */
void code_targets_add_number(struct arena *arena, struct code_targets *targets, struct code_target target,
                             struct architecture name);

/* Whether a GPU of this capability has machine code here, or PTX that its driver can compile. */
bool code_target_runs_natively(const struct code_target *target, int capability);
bool code_target_runs_as_ptx(const struct code_target *target, int capability);

/* "compute_86,sm_86" */
const char *code_generation_pair(struct arena *arena, int number);

const char *architecture_text(struct arena *arena, struct architecture name);

#endif
