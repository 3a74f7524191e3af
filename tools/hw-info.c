#include "world/info.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_info_stage, argc, argv); }
