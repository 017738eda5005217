#include "base/buffer.h"
#include "base/map.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/pool.h"
#include "base/truth.h"
#include "base/version.h"
#include "tests/unit/random.h"
#include "tests/unit/support.h"

#include <limits.h>
#include <string.h>

static void paths_are_joined_as_windows_joins_them(void **state)
{
    static const char *const rows[][3] = {
        {"/a/b", "c\\.\\d//e\\", "/a/b/c/d/e"},
        {"/a/b", "..\\..\\..\\c", "/c"},
        {"/a", "", "/a"},
        {"/a", "...", "/a/..."},
        {"C:/a", "\\b", "C:/b"},
        {"/a", "d:\\b\\..\\..", "D:/"},
        {"/a", "\\\\host\\share\\b\\..\\..", "//host/share"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(path_join(*state, rows[i][0], rows[i][1]), rows[i][2]);
}

static void paths_come_apart(void **state)
{
    /* The path, its parent, its stem and its extension. */
    static const char *const rows[][4] = {
        {"/a/b.x.cu", "/a", "b.x", ".cu"},
        {"/a.d/b", "/a.d", "b", ""},
        {"/a", "/", "a", ""},
        {"/", "/", "", ""},
        {"C:/a", "C:/", "a", ""},
        {"//host/share", "//host/share", "share", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(path_parent(*state, rows[i][0]), rows[i][1]);
        assert_string_equal(path_stem(*state, rows[i][0]), rows[i][2]);
        assert_string_equal(path_extension(rows[i][0]), rows[i][3]);
    }
}

static void paths_relate_by_whole_names(void **state)
{
    static const char *const rows[][3] = {{"/a/b", "/a/b/c", "c"},
                                          {"/a/b", "/a/bc", "../bc"},
                                          {"/a/b", "/a/b", "."},
                                          {"/a/b", "/", "../.."},
                                          {"C:/a", "D:/a", "D:/a"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(path_relative(*state, rows[i][0], rows[i][1]), rows[i][2]);
    assert_false(path_is_inside("/a/bc", "/a/b"));
    assert_true(path_is_inside("/a", "/"));
    assert_string_equal(path_common(*state, "/a/b/c", "/a/bc"), "/a");
    assert_null(path_common(*state, "C:/a", "D:/a"));
}

static void text_is_searched_ignoring_case(void **state)
{
    static const struct {
        const char *text;
        const char *wildcards;
        bool matches;
    } rows[] = {{"CUDART64_12.dll", "cudart*.DLL", true},
                {"aab", "*ab", true},
                {"", "**", true},
                {"a", "a?", false},
                {"ab", "a", false}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(text_matches(rows[i].text, rows[i].wildcards), rows[i].matches);
    assert_string_equal(text_find_caseless("a cuCuDa", "CUDA"), "CuDa");
    assert_true(text_in_words("X64", "win32 x64"));
    assert_false(text_in_words("x6", "win32 x64") || text_in_words("", "a  b") || text_ends_caseless("a", "ba") ||
                 text_starts_caseless("a", "ab"));
    assert_false(text_equal_caseless("\xC3\xA9", "\xC3\x89"));
}

static void lists_are_split_and_joined(void **state)
{
    struct strings parts = text_split(*state, " b ;;a,\tb;C ", ";,");
    assert_string_equal(strings_prose(*state, &parts, "or"), "b, a, b or C");
    strings_add_once(*state, &parts, "c");
    strings_sort_unique(&parts);
    assert_string_equal(strings_join(*state, &parts, "|"), "C|a|b");
    assert_string_equal(text_replace(*state, "aaAa", "aa", "a"), "aAa");
    const struct strings commands = text_split(*state, "check fix upgrade", " ");
    assert_string_equal(text_nearest("upgarde", &commands), "upgrade");
    assert_null(text_nearest("install", &commands));
}

static void versions_are_numbers(void **state)
{
    static const struct {
        const char *text;
        int version;
    } rows[] = {{"12.8", 1208}, {"V12.10", 1210}, {"12.8.93", 1208}, {"12", 0},
                {"12.", 0},     {"12.8x", 0},     {"12.800", 0},     {"", 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(version_parse(rows[i].text), rows[i].version);
    assert_string_equal(version_text(*state, VERSION(12, 10)), "12.10");
    assert_true(version_compare("14.9", "14.10") < 0);
    assert_int_equal(version_compare("10.0.0", "10"), 0);
}

static void unknown_decides_only_where_it_matters(void **state)
{
    (void)state;
    assert_int_equal(truth_and(TRUTH_UNKNOWN, TRUTH_NO), TRUTH_NO);
    assert_int_equal(truth_and(TRUTH_UNKNOWN, TRUTH_YES), TRUTH_UNKNOWN);
    assert_int_equal(truth_or(TRUTH_UNKNOWN, TRUTH_YES), TRUTH_YES);
    assert_int_equal(truth_or(TRUTH_UNKNOWN, TRUTH_NO), TRUTH_UNKNOWN);
}

static void a_map_grows_and_keeps_its_order(void **state)
{
    struct map map = {.ignore_case = true};
    for (int i = 0; i < 1000; i++)
        map_put(*state, &map, text_format(*state, "Key%d", i), text_format(*state, "%d", i));
    map_put(*state, &map, "KEY7", "new");
    assert_int_equal(map.entries.count, 1000);
    assert_string_equal(map.entries.items[7].value, "new");
    assert_string_equal(map_get(&map, "key999"), "999");
    assert_null(map_get(&map, "key1000"));
    struct map exact = {0};
    assert_true(map_add(*state, &exact, "a") && map_add(*state, &exact, "A"));
    assert_false(map_add(*state, &exact, "a"));
}

static void text_is_formatted_as_by_printf(void **state)
{
    assert_string_equal(text_format(*state, "%s%d %d:%zu%s", "a", INT_MIN, 0, (size_t)4000000000U, ""),
                        "a-2147483648 0:4000000000");
    assert_string_equal(text_format(*state, "%s %3d%% %.1s", "b", 7, "cd"), "b   7% c");
    for (int width = 505; width < 515; width++) {
        const char *text = text_format(*state, "%s%d", text_format(*state, "%*s", width, "x"), 12);
        assert_int_equal(strlen(text), width + 2);
        assert_true(text_ends_caseless(text, " x12"));
    }
}

static void buffers_outgrow_a_chunk(void **state)
{
    struct buffer buffer = {.arena = *state};
    assert_string_equal(buffer_text(&buffer), "");
    buffer_format(&buffer, "%300000d", 7);
    buffer_add_code_point(&buffer, 0x1F600);
    assert_string_equal(buffer_text(&buffer) + 299998, " 7\xF0\x9F\x98\x80");
}

static void an_arena_is_reused_and_handed_over(void **state)
{
    struct arena other = {0};
    const char *first = text_copy(&other, "dirty");
    arena_reset(&other);
    const char *zeroed = arena_allocate(&other, sizeof "dirty");
    assert_ptr_equal(zeroed, first);
    assert_memory_equal(zeroed, "\0\0\0\0\0", sizeof "dirty");
    const char *kept = text_copy(&other, "kept");
    arena_adopt(*state, &other);
    arena_free(&other);
    assert_string_equal(kept, "kept");
}

static void arenas_with_one_lender_reuse_each_other(void **state)
{
    struct arena first = {.lender = *state};
    struct arena second = {.lender = *state};
    const char *freed = text_copy(&first, "freed");
    arena_reset(&first);
    const char *kept = text_copy(&second, "kept");
    assert_ptr_equal(kept, freed);
    assert_ptr_not_equal(text_copy(&first, "other"), kept);
    arena_free(&first);
    assert_string_equal(kept, "kept");
    arena_free(&second);
}

static void patterns_match_or_give_up(void **state)
{
    const char *failure = NULL;
    struct pattern_match match;
    const struct pattern *version = pattern_compile(*state, "v(\\d+)(x)?", true, &failure);
    assert_int_equal(pattern_find(*state, version, "v1 V23", 1, &match), PATTERN_MATCH);
    assert_int_equal(match.groups[1].start, 4);
    assert_false(match.groups[2].set);
    assert_int_equal(pattern_find(*state, version, "none", 0, &match), PATTERN_NO_MATCH);
    const struct pattern *slow = pattern_compile(*state, "(a+)+$", false, &failure);
    assert_int_equal(pattern_find(*state, slow, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", 0, &match),
                     PATTERN_GAVE_UP);
    assert_null(pattern_compile(*state, "a(", false, &failure));
    assert_non_null(strstr(failure, "parenthesis"));
}

static void name_job(void *context, size_t index, struct worker *worker)
{
    const char **names = context;
    names[index] = names[index] ? "twice" : text_format(&worker->kept, "%zu", index);
}

static void a_pool_runs_each_job_once(void **state)
{
    const char *names[200] = {0};
    pool_run(*state, 4, COUNT_OF(names), name_job, names);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(names[i], text_format(*state, "%zu", i));
}

static void measure_slice(void *context, size_t first, size_t end, struct worker *worker)
{
    (void)worker;
    size_t *lengths = context;
    for (size_t i = first; i < end; i++)
        lengths[i] += end - first;
}

static void slices_cover_each_index_once_and_get_shorter(void **state)
{
    size_t lengths[1000] = {0};
    pool_run_slices(*state, 4, COUNT_OF(lengths), 8, measure_slice, lengths);
    assert_int_equal(lengths[0], 8);
    for (size_t i = 1; i < COUNT_OF(lengths); i++)
        assert_in_range(lengths[i], 1, lengths[i - 1]);
    assert_int_equal(lengths[COUNT_OF(lengths) - 4], 1);
}

static const char *random_text(struct arena *arena, uint64_t *seed, size_t length)
{
    /* Each pair differs in the bit that tells a letter's cases apart, though only the first two are letters. */
    static const char alphabet[] = "aAbB\\|@`\xC3\xE3";
    char *text = arena_allocate(arena, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[random_below(seed, sizeof alphabet - 1)];
    return text;
}

static void a_search_finds_the_first_match_at_any_offset(void **state)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 3000; round++) {
        const char *text = random_text(*state, &seed, random_below(&seed, round % 2 ? 40 : 1200));
        const char *needle = random_text(*state, &seed, 1 + random_below(&seed, 4));
        const char *expected = text;
        while (*expected && !text_starts_caseless(expected, needle))
            expected++;
        assert_ptr_equal(text_find_caseless(text, needle), *expected ? expected : NULL);
    }
    assert_null(text_find_caseless_before("a cuda", 2, "CUDA"));
    assert_string_equal(text_find_caseless_before("a cuda", 3, "CUDA"), "cuda");
}

static void an_entry_of_a_map_is_obtained_once(void **state)
{
    struct map map = {.ignore_case = true};
    map_reserve(*state, &map, 2);
    assert_null(map_obtain(*state, &map, "Name")->value);
    map_obtain(*state, &map, "NAME")->value = "first";
    for (unsigned i = 0; i < 100; i++)
        map_add(*state, &map, number_text(*state, i));
    assert_int_equal(map.entries.count, 101);
    assert_string_equal(map_get_slice(&map, "name)", 4), "first");
    assert_null(map_get_slice(&map, "name)", 2));
    assert_string_equal(map_get(&map, "99"), "99");
}

enum { NODE_COUNT = 5000, CHAIN_LENGTH = 20 };

/* A chain, and then a tree in which each node has two children: the pool must start alone, and grow. */
static void visit_node(void *context, void *item, struct worker *worker)
{
    const char **names = context;
    const size_t index = (size_t)((const char **)item - names);
    name_job(context, index, worker);
    const size_t first = index < CHAIN_LENGTH ? index + 1 : 2 * index - CHAIN_LENGTH + 1;
    for (size_t child = first; child <= first + (index >= CHAIN_LENGTH) && child < NODE_COUNT; child++)
        pool_add(worker, (void *)&names[child]);
}

static void a_pool_runs_the_jobs_that_jobs_add(void **state)
{
    for (size_t threads = 0; threads <= 8; threads++) {
        const char **names = (const char **)arena_allocate(*state, NODE_COUNT * sizeof *names);
        pool_run_growing(*state, threads, (void *)names, visit_node, (void *)names);
        for (size_t i = 0; i < NODE_COUNT; i++)
            assert_string_equal(names[i], text_format(*state, "%zu", i));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(paths_are_joined_as_windows_joins_them),
        ARENA_TEST(paths_come_apart),
        ARENA_TEST(paths_relate_by_whole_names),
        ARENA_TEST(text_is_searched_ignoring_case),
        ARENA_TEST(lists_are_split_and_joined),
        ARENA_TEST(text_is_formatted_as_by_printf),
        ARENA_TEST(versions_are_numbers),
        ARENA_TEST(unknown_decides_only_where_it_matters),
        ARENA_TEST(a_map_grows_and_keeps_its_order),
        ARENA_TEST(buffers_outgrow_a_chunk),
        ARENA_TEST(an_arena_is_reused_and_handed_over),
        ARENA_TEST(arenas_with_one_lender_reuse_each_other),
        ARENA_TEST(patterns_match_or_give_up),
        ARENA_TEST(a_pool_runs_each_job_once),
        ARENA_TEST(slices_cover_each_index_once_and_get_shorter),
        ARENA_TEST(a_search_finds_the_first_match_at_any_offset),
        ARENA_TEST(an_entry_of_a_map_is_obtained_once),
        ARENA_TEST(a_pool_runs_the_jobs_that_jobs_add),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
