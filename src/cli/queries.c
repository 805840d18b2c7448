#include "cli/settings.h"
