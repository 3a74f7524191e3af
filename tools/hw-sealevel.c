#include "terrain/sealevel.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_sealevel_stage, argc, argv); }
