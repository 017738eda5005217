/* A project of any format, as rules see it: one build for each configuration. */
#ifndef VCXMEND_MODEL_PROJECT_PROJECT_H
#define VCXMEND_MODEL_PROJECT_PROJECT_H

#include "model/findings/findings.h"
#include "model/project/code_targets.h"
#include "model/project/context.h"
#include "model/project/plan.h"

/* A value that reaches a tool. */
struct setting {
    const char *tool; /* an item type such as "ClCompile", or NULL for a property */
    const char *name;
    const struct value *value;
};

/* A way in which nvcc is called. Files that have the same settings share one. */
struct compilation {
    ARRAY(const struct item *) items;     /* the CudaCompile items; none for another kind of call */
    const struct metadata_list *metadata; /* what these items set themselves; NULL when they set nothing that matters */
    struct span place;
    struct command_line options;
    const struct value *code_generation;
    struct code_targets targets;
    enum truth device_debug;
    struct span device_debug_place; /* where it is set, if anywhere */
    bool is_command;                /* a custom step or task that names nvcc itself */
    bool single_target;             /* the output is PTX or a cubin, which holds one architecture */
    bool makes_cubin;
    bool adds_default;              /* nvcc's default architecture is built even when others are named */
    const struct xml_element *tool; /* in a .vcproj or .cproject, the element that holds its settings; or NULL */
    const struct cmake_unit *cmake; /* the files of a CMake target that it compiles; or NULL */
};

struct build {
    const struct project *project;
    const char *name; /* "Debug|x64"; "" when there are no configurations */
    struct span place;
    bool is_32_bit;
    const struct evaluation *msbuild; /* for the rules of .vcxproj; NULL in other formats */
    const struct cmake_build *cmake;  /* likewise for CMake */
    const char *doubt;                /* why it may never be built, which makes its errors warnings; or NULL */
    bool is_for_debugging;            /* its settings say so, whatever its name */
    bool is_static_library;
    bool is_elsewhere; /* it is for another operating system than the computer's, so nothing is planned */

    bool uses_cuda;                    /* it imports NVIDIA's customization or means to */
    int toolkit;                       /* the version that it names; 0 for none or unknown */
    const struct cuda_import *props;   /* the first that is certainly imported, or NULL */
    const struct cuda_import *targets; /* likewise */
    int path_toolkit;                  /* the first toolkit whose folder a setting names outright, or 0 */
    const char *toolset;               /* NULL when unknown */
    bool asks_for_preview;             /* for the toolset's preview compiler, where one is installed */
    bool loads_toolkit_rules;          /* it needs that toolkit even if it compiles no kernel */
    int fixed_msc;                     /* the _MSC_VER of a compiler that no setting can change; else 0 */

    /* Each is NULL when it is not set, or the format has no such thing. */
    const struct value *pinned_msvc;  /* the toolset's version, such as 14.38.33130 */
    const struct value *host_defines; /* the host compiler's macros, separated by semicolons */
    const struct value *link_inputs;  /* the libraries that it links, likewise */

    ARRAY(const struct item *) kernels; /* the CudaCompile items that are built; none unless `uses_cuda` */
    ARRAY(struct compilation) compilations;
    ARRAY(struct setting) settings;
    struct plan plan; /* the versions that it should have; rules compare it with these */
};

/* A project as discovery finds it. */
struct project_file {
    const char *path;
    const char *solution; /* the first that lists it, or NULL */
    bool several_solution_folders;
};

struct documents {
    ARRAY_FIELDS(const struct xml_document *);
};

/* What is found on first use, and would otherwise be searched for again for each build. */
struct project_memory {
    const struct branches *branches;
    struct port_project *ports;
    struct map link_inputs; /* by the name of the build */
};

struct project {
    struct arena *arena;
    const struct context *context;
    struct project_file file;
    const struct project_format *format;
    const struct source *source;
    const struct xml_document *document; /* NULL when the format is not XML */
    struct problem problem;              /* there are no builds then */
    bool may_build;                      /* the problem is a limit of ours, which its build system does not have */
    const char *generator;               /* "CMake" or "premake" when one wrote it; such a project is never edited */
    const struct legacy *legacy;         /* for a .vcproj */
    ARRAY(struct build) builds;
    struct documents documents; /* its own, then each of its sheets, once */
    bool has_64_bit;
    struct project_memory *memory;
    const struct choice *choice; /* shared with the projects that it is linked with */
};

/* The facts of the planned toolkit, or NULL when there is none. */
const struct toolkit_facts *build_toolkit(const struct build *build);

/* False for a 32-bit build that the planned toolkit cannot compile anyway: its other faults are beside the point. */
bool build_is_possible(const struct build *build);

/* A library of the toolkit that this 32-bit build links, and that is now 64-bit only; or NULL. */
const char *library_without_32_bit(const struct build *build);

/* Sets `single_target` and `makes_cubin` by the compilation's options. */
void read_output_options(struct compilation *compilation);

/* A fault of an impossible build is only a note when there is a 64-bit one to use instead. */
void excuse_if_unused(struct finding *finding, const struct build *build);

/* A named setting of nvcc, such as Defines, as it holds for the files of this compilation; or NULL. */
const struct value *compilation_setting(const struct build *build, const struct compilation *compilation,
                                        const char *name);

/* For the formats' readers: sets the document, or the problem, which is `objection` for another root element. */
void project_parse_xml(struct project *project, const char *root_name, const char *objection);

/* For the formats' readers: adds a compilation for each call of nvcc, or for each in a script for cmd.exe. */
void build_add_nvcc_calls(struct arena *arena, struct build *build, struct command_lines calls);
void build_add_commands(struct arena *arena, struct build *build, const struct value *script);

/* The toolkit whose nvcc a script calls by its path. 0 for none, and when the computer lists only others. */
int toolkit_of_command(const struct machine *machine, const struct value *script);

/* The file or folder at a path as the project spells it, or NULL. */
const char *find_from_project(const struct build *build, const char *written, enum os_kind wanted);

/* Whether the text of a file that may be for any language has to do with CUDA. */
bool text_mentions_toolkit(const char *text);

/* One that stands for all where they seldom differ: the first that is not 32-bit, else the first. NULL for none. */
const struct build *typical_build(const struct project *project);

#endif
