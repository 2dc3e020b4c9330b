// The subcommands of `tegu`. argv[0] is the subcommand, and the result is the exit status.
#ifndef TEGU_CLI_COMMANDS_H
#define TEGU_CLI_COMMANDS_H

enum { EXIT_USAGE = 2 };

int cc_command(int argc, char **argv);
int check_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int new_command(int argc, char **argv);
int devices_command(int argc, char **argv);
int selftest_command(int argc, char **argv);
int cache_command(int argc, char **argv);
int view_command(int argc, char **argv);
int warm_command(int argc, char **argv);
int xyz2kdt_command(int argc, char **argv);

#endif
