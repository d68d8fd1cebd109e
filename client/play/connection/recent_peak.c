#include "client/play/connection/recent_peak.h"

void recent_peak_add(RecentPeak *peak, Micros sample, Micros now, Micros window) {
    if (!peak->has_value || now - peak->window_began >= window) {
        const Micros before = peak->has_value ? peak->peaks[0] : sample;
        *peak = (RecentPeak){.has_value = true, .window_began = now, .peaks = {sample, before}};
    } else if (sample > peak->peaks[0]) {
        peak->peaks[0] = sample;
    }
}

Micros recent_peak(const RecentPeak *peak) {
    return peak->peaks[0] > peak->peaks[1] ? peak->peaks[0] : peak->peaks[1];
}
