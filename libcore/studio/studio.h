#pragma once

#include "world/command.h"

extern const HwTool hw_studio_tool;
