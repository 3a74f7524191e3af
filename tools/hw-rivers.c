#include "terrain/rivers.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_rivers_stage, argc, argv); }
