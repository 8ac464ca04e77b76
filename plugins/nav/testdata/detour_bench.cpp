// Runs the navigation scene on Recast and DetourCrowd, for BenchmarkPeerDetour.
//
//   detour_bench SCENE TRACKS
//
// SCENE is text: the map's width, the ticks, the boxes (least and greatest corner) and the agents (start, then goals).
// TRACKS gets each agent's x and z after each tick, as floats, so that one piece of code judges both sides.
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <vector>

namespace {

const float cell = 0.25f, cellHeight = 0.1f, radius = 0.5f, height = 2, step = 0.6f, arrival = 0.5f;
const int tileCells = 32, radiusCells = 2, border = radiusCells + 3, heightCells = 20, stepCells = 6, rounds = 4;

using Point = std::array<float, 3>;
struct Box { Point low, high; };
struct Walker { std::vector<Point> stops; size_t next = 1; };

double cpuMilliseconds() { return 1000.0 * clock() / CLOCKS_PER_SEC; }

void require(bool ok, const char* what) {
	if (!ok) {
		fprintf(stderr, "%s failed\n", what);
		exit(1);
	}
}

// addBox gives the top and the four walls, which is all that Recast needs.
void addBox(const Box& box, std::vector<float>& corners, std::vector<unsigned char>& areas) {
	const int faces[5][4] = {{2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 3, 7, 5}};
	for (int face = 0; face < 5; face++) {
		for (int i : {0, 1, 2, 0, 2, 3})
			for (int axis = 0; axis < 3; axis++) corners.push_back((faces[face][i] >> axis & 1 ? box.high : box.low)[axis]);
		areas.insert(areas.end(), 2, face == 0 ? RC_WALKABLE_AREA : RC_NULL_AREA);
	}
}

void buildTile(dtNavMesh& mesh, const std::vector<Box>& boxes, float origin, int x, int z) {
	rcContext context(false);
	const float low[3] = {origin + (x * tileCells - border) * cell, -1, origin + (z * tileCells - border) * cell};
	const int side = tileCells + 2 * border;
	const float high[3] = {low[0] + side * cell, 4, low[2] + side * cell};
	std::vector<float> corners;
	std::vector<unsigned char> areas;
	for (const Box& box : boxes)
		if (box.low[0] <= high[0] && box.high[0] >= low[0] && box.low[2] <= high[2] && box.high[2] >= low[2]) addBox(box, corners, areas);

	rcHeightfield* solid = rcAllocHeightfield();
	rcCompactHeightfield* open = rcAllocCompactHeightfield();
	rcContourSet* contours = rcAllocContourSet();
	rcPolyMesh* polygons = rcAllocPolyMesh();
	rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
	require(rcCreateHeightfield(&context, *solid, side, side, low, high, cell, cellHeight) &&
		rcRasterizeTriangles(&context, corners.data(), areas.data(), int(areas.size()), *solid, stepCells), "rasterising");
	rcFilterLowHangingWalkableObstacles(&context, stepCells, *solid);
	rcFilterLedgeSpans(&context, heightCells, stepCells, *solid);
	rcFilterWalkableLowHeightSpans(&context, heightCells, *solid);
	require(rcBuildCompactHeightfield(&context, heightCells, stepCells, *solid, *open) && rcErodeWalkableArea(&context, radiusCells, *open) &&
		rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, border, 8, 400) &&
		rcBuildContours(&context, *open, 1.3f, 48, *contours) && rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
		rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, cellHeight, *detail), "building a tile");

	std::vector<unsigned short> flags(polygons->npolys, 1);
	dtNavMeshCreateParams p{};
	p.verts = polygons->verts, p.vertCount = polygons->nverts, p.polys = polygons->polys, p.polyCount = polygons->npolys;
	p.polyFlags = flags.data(), p.polyAreas = polygons->areas, p.nvp = polygons->nvp;
	p.detailMeshes = detail->meshes, p.detailVerts = detail->verts, p.detailVertsCount = detail->nverts;
	p.detailTris = detail->tris, p.detailTriCount = detail->ntris;
	p.tileX = x, p.tileY = z, p.cs = cell, p.ch = cellHeight, p.buildBvTree = true;
	p.walkableHeight = height, p.walkableRadius = radius, p.walkableClimb = step;
	rcVcopy(p.bmin, polygons->bmin), rcVcopy(p.bmax, polygons->bmax);
	unsigned char* data;
	int size;
	mesh.removeTile(mesh.getTileRefAt(x, z, 0), nullptr, nullptr);
	require(dtCreateNavMeshData(&p, &data, &size) && dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)), "adding a tile");
	rcFreeHeightField(solid), rcFreeCompactHeightfield(open), rcFreeContourSet(contours), rcFreePolyMesh(polygons), rcFreePolyMeshDetail(detail);
}

void send(dtCrowd& crowd, int agent, const Point& goal) {
	const float extent[3] = {1, 0.5f, 1};
	dtPolyRef polygon = 0;
	float nearest[3];
	crowd.getNavMeshQuery()->findNearestPoly(goal.data(), extent, crowd.getFilter(0), &polygon, nearest);
	require(crowd.requestMoveTarget(agent, polygon, nearest), "setting a goal");
}

// runCrowd returns the milliseconds of a tick.
double runCrowd(dtNavMesh& mesh, std::vector<Walker>& walkers, int ticks, FILE* tracks) {
	dtCrowd crowd;
	require(crowd.init(int(walkers.size()), radius, &mesh), "making the crowd");
	dtCrowdAgentParams p{};
	p.radius = radius, p.height = height, p.maxSpeed = 3.5f, p.maxAcceleration = 8;
	p.collisionQueryRange = 12 * radius, p.pathOptimizationRange = 30 * radius;
	p.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
	for (Walker& w : walkers) send(crowd, crowd.addAgent(w.stops[0].data(), &p), w.stops[1]);

	std::vector<float> places;
	places.reserve(2 * walkers.size() * ticks);
	const double start = cpuMilliseconds();
	for (int tick = 0; tick < ticks; tick++) {
		crowd.update(1.0f / 60, nullptr);
		for (int i = 0; i < int(walkers.size()); i++) {
			Walker& w = walkers[i];
			const float* at = crowd.getAgent(i)->npos;
			places.push_back(at[0]), places.push_back(at[2]);
			if (std::hypot(at[0] - w.stops[w.next][0], at[2] - w.stops[w.next][2]) < arrival) send(crowd, i, w.stops[w.next = (w.next + 1) % w.stops.size()]);
		}
	}
	const double took = cpuMilliseconds() - start;
	require(fwrite(places.data(), sizeof(float), places.size(), tracks) == places.size() && fclose(tracks) == 0, "writing the tracks");
	return took / ticks;
}

}  // namespace

int main(int count, char** arguments) {
	require(count == 3, "usage: detour_bench SCENE TRACKS; reading the arguments");
	std::ifstream scene(arguments[1]);
	float width;
	int ticks, boxCount, agentCount, stopCount;
	scene >> width >> ticks >> boxCount >> agentCount >> stopCount;
	std::vector<Box> boxes(boxCount);
	for (Box& b : boxes) scene >> b.low[0] >> b.low[1] >> b.low[2] >> b.high[0] >> b.high[1] >> b.high[2];
	std::vector<Walker> walkers(agentCount, Walker{std::vector<Point>(stopCount)});
	for (Walker& w : walkers)
		for (Point& stop : w.stops) scene >> stop[0] >> stop[2];
	FILE* tracks = fopen(arguments[2], "wb");
	require(scene && tracks, "opening the files");

	const int tiles = int(width / (tileCells * cell));
	dtNavMeshParams layout{{-width / 2, -1, -width / 2}, tileCells * cell, tileCells * cell, tiles * tiles, 1024};
	dtNavMesh mesh;
	require(dtStatusSucceed(mesh.init(&layout)), "making the mesh");
	double start = 0;
	for (int round = 0; round <= rounds; round++) {
		if (round == 1) start = cpuMilliseconds();
		for (int i = 0; i < tiles * tiles; i++) buildTile(mesh, boxes, -width / 2, i % tiles, i / tiles);
	}
	const double tile = (cpuMilliseconds() - start) / (rounds * tiles * tiles);
	printf("detour tile_ms=%.4f tick_ms=%.4f\n", tile, runCrowd(mesh, walkers, ticks, tracks));
}
