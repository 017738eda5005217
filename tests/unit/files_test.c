#include "base/path.h"
#include "tests/unit/evaluating.h"

#include <string.h>
#include <unistd.h>

static const char *path_of(void **state, const char *name)
{
    const struct evaluating *evaluating = *state;
    return scratch_path(evaluating->scratch, name);
}

static void names_are_found_in_any_case(void **state)
{
    const struct evaluating *tree = *state;
    struct files *files = tree->host.files;
    enum os_kind kind = OS_MISSING;
    assert_string_equal(files_find(files, tree->arena, path_of(state, "SRC\\Deep\\C.CU"), &kind),
                        path_of(state, "src/deep/c.cu"));
    assert_int_equal(kind, OS_FILE);
    assert_null(files_find(files, tree->arena, path_of(state, "src/a.cu/x"), NULL));
    assert_string_equal(files_find_above(files, tree->arena, path_of(state, "src/deep"), "A.cu"),
                        path_of(state, "src/a.cu"));
    assert_null(files_find_above(files, tree->arena, path_of(state, "src/deep"), "vcxmend-absent"));
    assert_string_equal(files_list(files, tree->arena, path_of(state, "sub"))->items[1].name, "Two.props");
    assert_null(files_list(files, tree->arena, path_of(state, "none")));
}

static void only_what_is_on_this_computer_is_seen(void **state)
{
    const struct evaluating *tree = *state;
    assert_false(files_can_see(tree->host.files, "//host/share/a"));
    assert_int_equal(files_can_see(tree->host.files, "C:/a"), os_is_windows());
    files_allow_network(tree->host.files, "//host/share/project");
    assert_true(files_can_see(tree->host.files, "//host/share/a"));
    assert_false(files_can_see(tree->host.files, "//host/other/a"));
}

static void a_replacement_stands_in_under_every_name(void **state)
{
    const struct evaluating *tree = *state;
    struct files *files = tree->host.files;
    assert_int_equal(symlink("sub", path_of(state, "link")), 0);
    const char *linked = path_of(state, "link/one.props");
    assert_string_equal(files_identity(files, tree->arena, linked), path_of(state, "sub/one.props"));
    const struct xml_document *first = files_shared_xml(files, linked);
    assert_ptr_equal(files_shared_xml(files, linked), first);
    files_replace(files, path_of(state, "sub/one.props"), (struct bytes){"<New/>", strlen("<New/>")});
    assert_string_equal(files_shared_xml(files, linked)->root->name, "New");
    files_restore(files);
    assert_string_equal(files_shared_xml(files, linked)->root->name, "Project");
}

static void replacing_and_restoring_both_count_as_changes(void **state)
{
    const struct evaluating *tree = *state;
    struct files *files = tree->host.files;
    files_replace(files, path_of(state, "src/a.cu"), (struct bytes){"", 0});
    const size_t revision = files_revision(files);
    files_replace(files, path_of(state, "src/b.cu"), (struct bytes){"", 0});
    const struct map changed = files_changed_since(files, tree->arena, revision);
    assert_int_equal(changed.entries.count, 1);
    assert_non_null(map_get(&changed, path_of(state, "src/b.cu")));
    const size_t before_restoring = files_revision(files);
    files_restore(files);
    assert_int_equal(files_changed_since(files, tree->arena, before_restoring).entries.count, 2);
}

static void a_recording_has_each_file_even_one_that_was_parsed_before(void **state)
{
    const struct evaluating *tree = *state;
    assert_int_equal(symlink("sub", path_of(state, "link")), 0);
    files_shared_xml(tree->host.files, path_of(state, "link/one.props"));
    struct files *recording = files_recording(tree->host.files, tree->arena);
    files_shared_xml(recording, path_of(state, "link/one.props"));
    files_read(recording, tree->arena, path_of(state, "src/a.cu"));
    files_read(recording, tree->arena, path_of(state, "src/a.cu"));
    files_read(tree->host.files, tree->arena, path_of(state, "src/b.cu"));
    const struct strings read = files_recorded(recording, tree->arena);
    assert_int_equal(read.count, 2);
    assert_string_equal(read.items[0], path_of(state, "sub/one.props"));
    assert_string_equal(read.items[1], path_of(state, "src/a.cu"));
}

static void a_change_since_the_first_read_is_noticed(void **state)
{
    const struct evaluating *tree = *state;
    struct files *files = tree->host.files;
    const char *path = path_of(state, "src/a.cu");
    files_remember_reads(files);
    assert_true(files_is_as_first_read(files, files_read(files, tree->arena, path)));
    scratch_write(tree->scratch, "src/a.cu", "edited");
    assert_false(files_is_as_first_read(files, files_read(files, tree->arena, path)));
}

static void what_cannot_be_read_says_why(void **state)
{
    const struct evaluating *tree = *state;
    assert_int_equal(truncate(path_of(state, "src/b.cu"), FILE_SIZE_LIMIT + 1L), 0);
    assert_non_null(strstr(files_read(tree->host.files, tree->arena, path_of(state, "src/b.cu"))->failure, "64 MB"));
    assert_non_null(files_read(tree->host.files, tree->arena, path_of(state, "src"))->failure);
    assert_non_null(files_read(tree->host.files, tree->arena, path_of(state, "none"))->failure);
}

static void a_folder_is_the_same_under_every_name(void **state)
{
    const struct evaluating *tree = *state;
    struct files *files = files_for_thread(tree->host.files, tree->arena);
    assert_int_equal(symlink("src", path_of(state, "link")), 0);
    const struct os_entries *linked = files_list(files, tree->arena, path_of(state, "link"));
    assert_ptr_equal(files_list(files, tree->arena, path_of(state, "src"))->items, linked->items);
    /* More folders than a handle remembers, twice over. */
    static const char *const rows[][2] = {{"link/A.cu", "link/a.cu"},
                                          {"src/a.cu", "src/a.cu"},
                                          {"SRC/b.cu", "src/b.cu"},
                                          {"sub/two.props", "sub/Two.props"},
                                          {"link/DEEP/c.cu", "link/deep/c.cu"},
                                          {"src/deep/c.cu", "src/deep/c.cu"}};
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++)
        assert_string_equal(files_find(files, tree->arena, path_of(state, rows[i % COUNT_OF(rows)][0]), NULL),
                            path_of(state, rows[i % COUNT_OF(rows)][1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVALUATING_TEST(names_are_found_in_any_case),
        EVALUATING_TEST(only_what_is_on_this_computer_is_seen),
        EVALUATING_TEST(a_replacement_stands_in_under_every_name),
        EVALUATING_TEST(replacing_and_restoring_both_count_as_changes),
        EVALUATING_TEST(a_recording_has_each_file_even_one_that_was_parsed_before),
        EVALUATING_TEST(a_change_since_the_first_read_is_noticed),
        EVALUATING_TEST(what_cannot_be_read_says_why),
        EVALUATING_TEST(a_folder_is_the_same_under_every_name),
    };
    xml_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
