/* Each command takes its own name as argv[0], and returns the exit status. */
#ifndef CAROM_CLI_COMMANDS_H
#define CAROM_CLI_COMMANDS_H

int command_run(int argc, char **argv);
int command_explore(int argc, char **argv);
int command_sample(int argc, char **argv);
int command_merge(int argc, char **argv);
int command_cases(int argc, char **argv);
int command_export(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_render(int argc, char **argv);
int command_plot(int argc, char **argv);
int command_new(int argc, char **argv);
int command_examples(int argc, char **argv);

#endif
