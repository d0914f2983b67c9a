// OpenCV, Leptonica and libtcod, with four-way moves, each on its own copy of the grid.
// A fill that works in place starts from a fresh copy, as the others start from a cleared mask.
#include <allheaders.h>
#include <gmp.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <libtcod/version.h>

#include <opencv2/imgproc.hpp>
#include <string>

#include "contender.hpp"

namespace {

struct OpenCv : Contender {
    const cv::Mat image = cv::Mat(rows, cols, CV_8U, const_cast<void *>(task.grid.cells)).clone();
    cv::Mat result;
    explicit OpenCv(const Task &task) : Contender(task) { cv::setNumThreads(0); }
};

struct FloodFill : OpenCv {
    static constexpr int FILLED = 2;
    using OpenCv::OpenCv;

    uint64_t run(const Query &query, void *) override {
        image.copyTo(result);
        return cv::floodFill(result, cv::Point(query.start.col, query.start.row), FILLED);
    }

    uint64_t finish(uint64_t, void *output) override {
        return write_mask(output, [&](int row, int col) { return result.at<uint8_t>(row, col) == FILLED; });
    }
};

template <int algorithm> struct Components : OpenCv {
    using OpenCv::OpenCv;

    uint64_t run(const Query &, void *) override {
        return cv::connectedComponents(image, result, 4, CV_32S, algorithm) - 1;
    }

    // With four-way moves OpenCV numbers regions as gridpath does.
    uint64_t finish(uint64_t count, void *output) override {
        memcpy(output, result.data, area * sizeof(uint32_t));
        return count;
    }
};

struct Builder : OpenCv {
    const gp_grid &grid = task.second;
    const cv::Mat second = cv::Mat(grid.rows, grid.cols, CV_8U, const_cast<void *>(grid.cells)).clone();
    using OpenCv::OpenCv;

    uint64_t finish(uint64_t, void *output) override {
        write_mask(output, [&](int row, int col) { return result.at<uint8_t>(row, col); });
        return 0;
    }
};

struct BitwiseAnd : Builder {
    using Builder::Builder;

    uint64_t run(const Query &, void *) override {
        cv::bitwise_and(image, second, result);
        return 0;
    }
};

struct Erode : Builder {
    using Builder::Builder;

    uint64_t run(const Query &, void *) override {
        cv::erode(image, result, second, cv::Point(anchor().col, anchor().row), 1, cv::BORDER_CONSTANT, 0);
        return 0;
    }
};

struct Leptonica : Contender {
    PIX *image = pixCreate(cols, rows, 1), *result = pixCreate(cols, rows, 1);

    explicit Leptonica(const Task &task) : Contender(task) {
        each_cell([&](int row, int col) { pixSetPixel(image, col, row, is_open(row, col)); });
    }
    ~Leptonica() override { pixDestroy(&image), pixDestroy(&result); }

    size_t byte_count() const { return sizeof(l_uint32) * pixGetWpl(image) * rows; }

    uint64_t finish(uint64_t, void *output) override {
        const l_uint32 *words = pixGetData(result);
        const int stride = pixGetWpl(result);
        return write_mask(output, [&](int row, int col) { return GET_DATA_BIT(words + row * stride, col); });
    }
};

struct SeedfillBinary : Leptonica {
    using Leptonica::Leptonica;

    uint64_t run(const Query &query, void *) override {
        memset(pixGetData(result), 0, byte_count());
        pixSetPixel(result, query.start.col, query.start.row, 1);
        pixSeedfillBinary(result, result, image, 4);
        return 0;
    }
};

struct Seedfill4 : Leptonica {
    L_STACK *stack = lstackCreate(rows);

    explicit Seedfill4(const Task &task) : Leptonica(task) { stack->auxstack = lstackCreate(0); }
    ~Seedfill4() override { lstackDestroy(&stack, true); }

    uint64_t run(const Query &query, void *) override {
        memcpy(pixGetData(result), pixGetData(image), byte_count());
        // It can miss cells unless the seed is the first of its run.
        gp_cell seed = query.start;
        while (seed.col && is_open(seed.row, seed.col - 1)) seed.col--;
        pixSeedfill4(result, stack, seed.col, seed.row);
        return 0;
    }

    // It erases the region, so the mask is what changed.
    uint64_t finish(uint64_t number, void *output) override {
        pixXor(result, result, image);
        return Leptonica::finish(number, output);
    }
};

struct Tcod : Contender {
    static constexpr float NO_DIAGONALS = 0;
    TCOD_map_t map = TCOD_map_new(cols, rows);

    explicit Tcod(const Task &task) : Contender(task) {
        each_cell([&](int row, int col) { TCOD_map_set_properties(map, col, row, true, is_open(row, col)); });
    }
    ~Tcod() override { TCOD_map_delete(map); }
};

struct TcodDijkstra : Tcod {
    TCOD_dijkstra_t search = TCOD_dijkstra_new(map, NO_DIAGONALS);
    using Tcod::Tcod;
    ~TcodDijkstra() override { TCOD_dijkstra_delete(search); }

    uint64_t run(const Query &query, void *) override {
        TCOD_dijkstra_compute(search, query.start.col, query.start.row);
        return 0;
    }

    // It counts in hundredths of a step.
    uint64_t finish(uint64_t, void *output) override {
        return write_steps(output, [&](uint32_t row, uint32_t col) {
            const uint32_t distance = search->distances[row * cols + col];
            return distance == UNREACHED ? UNREACHED : distance / 100;
        });
    }
};

struct TcodAStar : Tcod {
    TCOD_path_t search = TCOD_path_new_using_map(map, NO_DIAGONALS);
    using Tcod::Tcod;
    ~TcodAStar() override { TCOD_path_delete(search); }

    uint64_t run(const Query &query, void *) override {
        const gp_cell start = query.start, goal = query.goal;
        return TCOD_path_compute(search, start.col, start.row, goal.col, goal.row) ? TCOD_path_size(search) + 1 : 0;
    }
};

} // namespace

EXPORT_CONTENDER(opencv_flood_fill, FloodFill)
EXPORT_CONTENDER(opencv_components, Components<cv::CCL_DEFAULT>)
EXPORT_CONTENDER(opencv_components_sauf, Components<cv::CCL_SAUF>)
EXPORT_CONTENDER(opencv_and, BitwiseAnd)
EXPORT_CONTENDER(opencv_erode, Erode)
EXPORT_CONTENDER(leptonica_seedfill_binary, SeedfillBinary)
EXPORT_CONTENDER(leptonica_seedfill_4, Seedfill4)
EXPORT_CONTENDER(tcod_dijkstra, TcodDijkstra)
EXPORT_CONTENDER(tcod_a_star, TcodAStar)

extern "C" const char *peer_versions() {
    static const std::string versions =
        cv::format("C++ compiler %s, OpenCV %s, Leptonica %d.%d.%d, GMP %s, libtcod %s", __VERSION__, CV_VERSION,
                   LIBLEPT_MAJOR_VERSION, LIBLEPT_MINOR_VERSION, LIBLEPT_PATCH_VERSION, gmp_version, TCOD_STRVERSION);
    return versions.c_str();
}
