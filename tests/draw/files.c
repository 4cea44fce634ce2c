/* Endings, drafts and canvases. */
#include "support.h"

#include "base/draft.h"
#include "draw/canvas.h"
#include "draw/lettering.h"
#include "folder.h"

#include <sys/stat.h>
#include <unistd.h>

Test(files, an_ending_is_read_in_any_case_and_an_unknown_one_lists_the_rest) {
    Format format = FORMAT_PNG;
    carom_error error;
    cr_assert(format_choose(&format, "a.b/Film.WebM", FORMAT_ALL, &error));
    cr_assert_eq(format, FORMAT_WEBM);
    cr_assert_not(format_choose(&format, "a.png/b", FORMAT_ALL, &error));
    cr_assert_not(format_choose(&format, "a.gif", FORMAT_STILLS, &error));
    cr_assert_str_eq(error.message, "a.gif: the file's name must end in .png, .svg or .pdf");
}

Test(files, a_draft_replaces_a_file_only_when_it_is_committed) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    cr_assert(draft_write(path, "old", 3, NULL));
    cr_assert_eq(chmod(path, 0640), 0);
    Draft draft;
    cr_assert(draft_open(&draft, path, NULL));
    (void)fputs("half", draft.file);
    draft_discard(&draft);
    cr_assert_str_eq(folder_read(&folder, path), "old");
    cr_assert_eq(folder_count(&folder), 1);

    const char *link = folder_path(&folder, "link.png");
    cr_assert_eq(symlink("a.png", link), 0);
    cr_assert(draft_write(link, "new", 3, NULL));
    cr_assert_str_eq(folder_read(&folder, path), "new");
    struct stat status;
    cr_assert(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);

    carom_error error;
    cr_assert_not(draft_check(folder_path(&folder, "no/a.png"), &error));
    cr_assert(strstr(error.message, "no/a.png: No such file"), "%s", error.message);
}

Test(files, any_bytes_become_one_line_of_text) {
    SCOPED(text_clear) Text text = {0};
    lettering_add(&text, "é\n\xff\x01\xed\xa0\x80 球🎱\xe2\x82");
    cr_assert_str_eq(text_string(&text), "é ����� 球🎱��");
}

Test(files, a_canvas_survives_any_name_and_keeps_it_as_text_in_svg) {
    FOLDER(folder);
    const char *const names[] = {"a.png", "a.pdf", "a.svg"};
    const char *const marks[] = {"\x89PNG", "%PDF", ">&#60;/script&#62;&#60;b&#62;</text>"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Format format = FORMAT_PNG;
        const char *path = folder_path(&folder, names[i]);
        cr_assert(format_choose(&format, path, FORMAT_STILLS, NULL));
        Canvas *canvas = canvas_new(format, 100, 100, COLOUR_WHITE);
        Type type = {.size = 12};
        canvas_text(canvas, 5, 5, "</script><b>", &type);
        canvas_text(canvas, 5, 25, "\xff\xef\xbf\xbe球", &type);
        type.widest = 40;
        double width = canvas_text_width(canvas, "ééééééééééééééééééé", &type);
        cr_assert(width > 25 && width <= 40);
        cr_assert(canvas_save(canvas, path, NULL));
        canvas_free(canvas);
        cr_assert(strstr(folder_read(&folder, path), marks[i]));
    }
}
