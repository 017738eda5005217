/* The state of one evaluation, shared by the files of this folder and by nothing else. */
#ifndef VCXMEND_PARSERS_MSBUILD_EVALUATOR_H
#define VCXMEND_PARSERS_MSBUILD_EVALUATOR_H

#include "parsers/msbuild/evaluation.h"

enum {
    IMPORT_DEPTH_LIMIT = 64,
    NESTING_LIMIT = 64, /* of parentheses in a condition, and of property functions */
    VALUE_SIZE_LIMIT = 16 << 20,
    EXPANSION_LIMIT = 128 << 20, /* all values of one configuration together */
    MEMORY_LIMIT = 192 << 20,    /* the arena, which holds all configurations of one project */
    ALLOWANCE_PER_BYTE = 256,    /* both grow with the project file: they are for small files that blow up */
};

struct evaluator;

/* A group that waits for the second or third pass, or the definitions that a modelled import makes. */
struct deferred {
    const struct xml_element *group;
    void (*define)(struct evaluator *evaluator, int version);
    int version;
    bool certain;
};

/* What follows from a project's place, and so is the same for all its configurations. */
struct surroundings {
    const char *project_folder;
    const struct value *project_name; /* $(MSBuildProjectName) */
    const struct value *project_dir;
    const struct value *solution_dir;

    /* The files that Microsoft's imports look for unasked. NULL for one that is not there. */
    const char *directory_props;
    const char *directory_targets;
    const char *user_file;
};

struct evaluator {
    struct arena *arena;
    const struct msbuild_host *host;
    struct evaluation *result;
    const char *project_folder;
    const char *name; /* "Configuration|Platform" */
    bool configuration_is_fixed;
    const struct item_type *configurations; /* the ProjectConfiguration items, when an earlier evaluation made them */

    ARRAY(bool) is_fixed; /* for the first properties, the global ones: whether the project cannot assign it */
    struct map imported;
    size_t import_depth;
    size_t nesting;
    size_t expanded;
    size_t globbed;
    ARRAY(struct deferred) definitions;
    ARRAY(struct deferred) items;
    ARRAY(const struct xml_element *) targets;

    bool certain;          /* false inside anything whose condition is unknown */
    const char *assigning; /* the property whose condition is being tested */

    /* What %(...) refers to: nothing, a definition, or an item. */
    struct item_type *type;
    const struct item *item;
    bool items_visible;
};

static inline bool evaluator_failed(const struct evaluator *evaluator)
{
    return evaluator->result->problem.message != NULL;
}

#define DEFAULT(literal) CONSTANT_VALUE(PIECE_DEFAULT, literal)

static inline const struct value *default_value(const struct evaluator *evaluator, const char *text)
{
    return value_make(evaluator->arena, PIECE_DEFAULT, text);
}

/* evaluate.c */
void evaluator_fail(struct evaluator *evaluator, struct span span, const char *format, ...) PRINTF_LIKE(3);

/* Counts bytes made or searched against the limits. False once the evaluation has failed. */
bool evaluator_spend(struct evaluator *evaluator, size_t cost, struct span span);
void evaluate_document(struct evaluator *evaluator, const struct xml_document *document);
void set_property(struct evaluator *evaluator, const char *name, const struct value *value);

/* Sets a property that is still empty, as Microsoft's and NVIDIA's files do. */
void default_property(struct evaluator *evaluator, const char *name, const struct value *value);

/* The same with an expression for expand_model(), which is expanded only if it is needed. */
void default_expression(struct evaluator *evaluator, const char *name, const char *expression);

/* What a setting becomes when `assigned` is given to it under an unknown condition. */
const struct value *maybe_assigned(struct evaluator *evaluator, const struct value *before,
                                   const struct value *assigned);

/* builtins.c: never NULL. `file` is the one that holds the reference, or NULL. */
const struct value *read_property_slice(struct evaluator *evaluator, const char *name, size_t length,
                                        const struct source *file);
static inline const struct value *read_property(struct evaluator *evaluator, const char *name,
                                                const struct source *file)
{
    return read_property_slice(evaluator, name, strlen(name), file);
}

bool is_reserved_property(const char *name);
const struct value *path_value(struct arena *arena, const char *path, bool with_slash);

/* private_variables.c: a variable of this process's environment; empty when it is not set. */
const struct value *live_variable(struct evaluator *evaluator, const char *name);

/* The range with the real text of its private pieces, never to be kept or shown. NULL if it has none, or stays unknown.
 */
const struct value *reveal_part(struct evaluator *evaluator, const struct value *value, struct range range);

/* expand.c */
const struct value *expand(struct evaluator *evaluator, const struct fragment *fragment);
const struct value *expand_part(struct evaluator *evaluator, const struct fragment *fragment, size_t start, size_t end);

/* Expands an expression of the modelled imports into one piece without a place. */
const struct value *expand_model(struct evaluator *evaluator, const char *expression);

/* The offset of the `)` that closes the `(` at `open`, minding quotes; `end` when there is none. */
size_t closing_parenthesis(const char *text, size_t open, size_t end);

/* functions.c: the inside of a `$(...)` that is more than a name. NULL when the result is unknown. */
const char *call_functions(struct evaluator *evaluator, const struct fragment *fragment, size_t start, size_t end);

/* string_functions.c and static_functions.c: unescaped text in and out; NULL when the result is unknown. */
const char *call_string_method(struct arena *arena, const char *text, const char *method,
                               const struct strings *arguments);
const char *call_static_function(struct evaluator *evaluator, const struct source *file, const char *type,
                                 const char *member, const struct strings *arguments);

/* regex_functions.c: the arguments are those of Regex.Match and Regex.Replace. Groups that took no part are "". */
enum truth regex_match(struct arena *arena, const struct strings *arguments, struct strings *groups);
const char *regex_replace(struct arena *arena, const struct strings *arguments);

/* condition.c: yes for an element that has none. */
enum truth test_condition(struct evaluator *evaluator, const struct xml_element *element);

/* common_conditions.c: unknown for a condition that is not one of the common ones. */
enum truth test_common_condition(struct evaluator *evaluator, const struct fragment *condition);

/* compare.c */
enum truth as_boolean(const char *text);
enum truth values_equal(struct arena *arena, const struct value *left, const struct value *right);
enum truth values_ordered(struct arena *arena, const struct value *left, const struct value *right, bool or_equal);

/* imports.c */
void evaluate_import(struct evaluator *evaluator, const struct xml_element *element, enum truth active,
                     const struct fragment *guard);

/* Imports a file that Microsoft's files look for, if it is there. */
void import_optional(struct evaluator *evaluator, const struct xml_element *element, const char *path);
enum truth path_exists(struct evaluator *evaluator, const struct value *value, struct range range, const char *folder);

/* microsoft.c: false for a file that is not one of Visual Studio's. */
bool import_microsoft(struct evaluator *evaluator, const struct xml_element *element, const char *path);

/* surroundings.c: `solution` may be NULL. */
const struct surroundings *find_surroundings(struct arena *arena, struct files *files, const char *project,
                                             const char *solution);

/* nvidia.c: false for a file that is not NVIDIA's build customization. */
bool read_cuda_import(struct evaluator *evaluator, const struct value *value, struct range range, const char *folder,
                      struct cuda_import *import);
void import_cuda_props(struct evaluator *evaluator, int version);

/* items.c */
struct item_type *obtain_type(struct evaluator *evaluator, const char *name);
void set_metadata(struct evaluator *evaluator, struct metadata_list *list, const char *name, const struct value *value);
void evaluate_definitions(struct evaluator *evaluator, const struct xml_element *group);
void evaluate_items(struct evaluator *evaluator, const struct xml_element *group);

/* targets.c */
bool is_hooked_target(const struct xml_element *target);
void evaluate_target(struct evaluator *evaluator, const struct xml_element *target);
void record_toolkit_use(struct evaluator *evaluator, const struct xml_element *element, const struct value *value);

/* glob.c: patterns are still escaped. Matches are spelt like the pattern's fixed start, and sorted. */
bool has_wildcard(const char *pattern);
struct strings glob_files(struct evaluator *evaluator, const char *folder, const char *pattern, struct span place);

/* Both are normal paths. */
bool glob_matches(struct arena *arena, const char *path, const char *pattern);

#endif
