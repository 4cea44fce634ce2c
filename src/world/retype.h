/* YAML as a word processor, a web page or a tab key left it, typed again as YAML needs it. */
#ifndef CAROM_WORLD_RETYPE_H
#define CAROM_WORLD_RETYPE_H

/* Takes over the text, which is UTF-8 with "\n" for its line ends, and returns it with these
 * mended: odd spaces and invisible characters round values, curly quotes round values, dashes and
 * bullets that begin items, blocks that are indented with tabs alone; and JSON's surrogate pairs
 * and // comments. Each line keeps its number, and what is in plain quotes keeps its meaning. */
char *yaml_retype(char *text);

#endif
