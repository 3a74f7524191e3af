#include "terrain/generate.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_generate_stage, argc, argv); }
