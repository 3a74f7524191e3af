#include "draw/render.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_render_stage, argc, argv); }
