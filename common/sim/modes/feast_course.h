/* Feast's course is made backwards, so that it is sure to be clearable: first a flight, then gaps around that flight
 * and pellets along it, then paths for the spooks until the flight meets none. */
#pragma once

#include "common/sim/course.h"

void feast_lay(Course *course);
