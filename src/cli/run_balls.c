#include "output.h"
#include "run.h"

int run_balls(const carom_document *document, const RunArguments *arguments) {
    (void)document;
    (void)arguments;
    return refuse("worlds of balls are not supported");
}
