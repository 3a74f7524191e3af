#include "history/run.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_history_stage, argc, argv); }
