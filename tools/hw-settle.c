#include "society/settle.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_settle_stage, argc, argv); }
