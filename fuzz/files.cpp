// The files that users bring. What is taken is then used, since that is where a wild value bites.

#include <algorithm>
#include <fstream>

#include <unistd.h>

#include <berm/berm.hpp>
#include <berm/import.hpp>
#include <berm/text.hpp>

#include "targets.hpp"

namespace berm::fuzz {
namespace {

using Texts = std::vector<std::string>;

class TemporaryFile {
 public:
  TemporaryFile(std::string_view bytes, const std::string& extension)
      : path_(std::filesystem::temp_directory_path() /
              ("berm-fuzz-" + std::to_string(getpid()) + extension)) {
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Large jobs are allowed, and are not what is looked for.
Progress impatience() {
  return [calls = 0](double /*done*/) mutable { return ++calls < 50; };
}

void look_at(const Snapshot& ground) {
  std::vector<PaintMix> paint(16);
  std::vector<GroundClass> classes(16);
  static_cast<void>(ground.read_paint({-1, -1, 4, 4, 2}, paint));
  static_cast<void>(ground.read_classes({-1, -1, 4, 4}, classes));
}

bool apply_to_a_plain(const std::vector<Edit>& edits) {
  World world = World::create({.spacing = 8}).value();
  if (!world.apply(edits, {.progress = impatience()})) return false;
  look_at(world.snapshot());
  return true;
}

bool read_edits(std::string_view text) {
  // Other targets have the readers of files.
  if (text.find(R"("file")") != std::string_view::npos) return false;
  const Result<std::vector<Edit>> edits = parse_edits_with({}, text);
  return edits && apply_to_a_plain(*edits);
}

Texts edit_seeds() {
  return {
      R"([{"op":"raise","at":[1,2],"radius":9,"amount":2.5,"hardness":0.5},{"op":"smooth","path":[[0,0],[40,5]],"radius":16}])",
      R"([{"op":"paint_layer","name":"a"},{"op":"paint","at":[1,2],"radius":9,"layer":"a"},{"op":"class","at":[0,0],"radius":9,"class":"ice"},{"op":"hole","at":[0,0],"radius":9}])",
      R"([{"op":"ramp","from":[0,0,1],"to":[30,0,5],"radius":9},{"op":"stamp","at":[0,0],"radius":9,"noise":{"wavelength":30,"amplitude":2}}])",
      R"([{"op":"corridor","name":"a","points":[[0,0,-9],{"at":[90,0,-9],"radius":60,"transition":9},[150,50,2]],"half_width":[4,5],"ditch":{"depth":1,"width":1},"benches":{"height":3,"width":1},"cant":[{"station":9,"slope":0.1}],"spans":[{"kind":"tunnel","from":20,"to":60,"entry":{"fold":9,"depth":9,"outline":[[3,0],[0,6],[-3,0]]}}]},{"op":"move_point","name":"a","index":1,"to":[80,9]}])",
      R"({"op":"corridor","name":"a","points":[[0,0],[90,9],[200,0]],"curve_radius":50,"profile":{"max_grade":0.1},"spans":"auto","equations":[{"back":50,"ahead":70}],"sections":[{"station":9},{"station":30,"left":{"half_width":9}}]})",
      R"([{"op":"plate","name":"a","polygon":[[0,0],[30,0],[0,30]],"height":3,"gradient":[0.1,0]},{"op":"rename","name":"a","to":"b"},{"op":"reorder","name":"b","index":0},{"op":"sea","level":1},{"op":"lake","name":"c","polygon":[[0,0],[9,0],[0,9]],"level":2}])",
      R"([{"op":"instance_type","name":"a","align":true,"max_slope":30},{"op":"scatter","type":"a","area":[0,0,50,50],"spacing":9,"scale":[1,2]},{"op":"place","type":"a","at":[5,5],"heading":9},{"op":"erase","at":[0,0],"radius":9}])",
      R"([{"op":"material","name":"rock","albedo":"#102030","roughness":0.5,"scale":2},{"op":"paint","layer":"sand","polygons":[{"outline":[[0,0],[90,0],[0,70]],"holes":[[[9,9],[20,9],[9,20]]]}]},{"op":"instance_type","name":"a"},{"op":"scatter","type":"a","polygon":[[0,0],[90,0],[0,70]]},{"op":"erase","polygon":[[0,0],[9,0],[0,9]]}])",
      R"([{"op":"river","name":"a","points":[[0,0,2],[90,20],{"at":[150,0],"width":30,"depth":2}],"width":[2,20],"bank_slope":1,"reach":9},{"op":"corridor","name":"b","points":[[20,-50,9],[30,50,9]]}])",
      R"([{"op":"raise","at":[0,90],"radius":90,"amount":40,"hardness":0},{"op":"river","name":"c","from":[5,70],"length":60}])",
      R"([{"op":"raise","at":[0,90],"radius":90,"amount":40,"hardness":0},{"op":"erode","at":[0,90],"radius":80,"strength":0.05,"size":20,"slump":30,"worn":"rock"}])",
      R"([{"op":"block_grid","size":2},{"op":"block_animation","name":"a","frames":[0,null]},{"op":"block_type","name":"b","animation":"a","shape":"tip"},{"op":"blocks","from":[0,0,0],"to":[2,2,2],"type":"b"},{"op":"blocks_to_ground","area":[0,0,9,9]}])"};
}

bool read_recipe(std::string_view text) {
  const Result<World> world = World::create({.recipe = parse_recipe(text)});
  if (world) look_at(world->snapshot());
  return bool(world);
}

Texts recipe_seeds() {
  Texts seeds{format_recipe(with_foliage({}))};
  for (const char* name : {"hills", "alpine", "rooms"})
    seeds.push_back(format_recipe(preset(name).value()));
  return seeds;
}

bool read_alignment(std::string_view bytes) {
  static const Snapshot ground = World::create().value().snapshot();
  Result<Corridor> line =
      read_line(TemporaryFile(bytes, ".xml").path(), ground, {.select = "longest"});
  if (!line) return false;
  line->name = "line";
  return apply_to_a_plain({*line});
}

Texts landxml_seeds() {
  return {
      R"(<LandXML><Units><Metric linearUnit="meter"/></Units><Alignments><Alignment name="a" staStart="10" length="91.416">
<CoordGeom><Line><Start>0 0</Start><End>0 40</End></Line>
<Curve rot="ccw" radius="20"><Start>0 40</Start><Center>20 40</Center><End>20 60</End></Curve>
<Spiral rot="cw" length="20" radiusStart="INF" radiusEnd="500" spiType="clothoid"><Start>20 60</Start><PI>33.334 60</PI><End>39.999 60.133</End></Spiral></CoordGeom>
<StaEquation staInternal="30" staBack="30" staAhead="35"/>
<Profile><ProfAlign><PVI>10 1</PVI><ParaCurve length="10">40 2</ParaCurve><CircCurve length="5" radius="150">70 1</CircCurve><PVI>101 1</PVI></ProfAlign></Profile>
<Cant gauge="1.435"><CantStation station="20" appliedCant="50" curvature="ccw"/></Cant></Alignment></Alignments></LandXML>)",
      R"(<LandXML><Alignments><Alignment><CoordGeom>
<Spiral spiType="cubic" rot="ccw" length="60" radiusStart="INF" radiusEnd="400"><Start>0 0</Start><PI>0 40</PI><End>1.5 60</End></Spiral></CoordGeom>
<StaEquation staInternal="30" staAhead="900" staIncrement="decreasing"/><Profile><ProfAlign><PVI>5 1</PVI><PVI>50 2</PVI></ProfAlign></Profile>
<Superelevation><FullSuperSta>20</FullSuperSta><FullSuperelev>4</FullSuperelev><RunoffSta>30</RunoffSta></Superelevation></Alignment></Alignments></LandXML>)",
      R"(<LandXML><PlanFeatures><PlanFeature><CoordGeom><IrregularLine><Start>0 0 1</Start><End>9 40 2</End><PntList3D>0 20 1</PntList3D></IrregularLine></CoordGeom>
<Cant rotationPoint="insideRail"><CantStation station="0" appliedCant="0" transitionType="bloss"/><CantStation station="20" appliedCant="50"/></Cant></PlanFeature></PlanFeatures></LandXML>)"};
}

Texts opendrive_seeds() {
  return {R"(<OpenDRIVE><header/><road id="1" length="80"><planView>
<geometry s="0" x="0" y="0" hdg="0" length="20"><line/></geometry>
<geometry s="20" x="20" y="0" hdg="0" length="20"><spiral curvStart="0" curvEnd="0.0001"/></geometry>
<geometry s="40" x="40" y="0.007" hdg="0.001" length="20"><arc curvature="0.0001"/></geometry>
<geometry s="60" x="60" y="0.047" hdg="0.003" length="20"><paramPoly3 aU="0" bU="1" cU="0" dU="0" aV="0" bV="0" cV="0.001" dV="0" pRange="arcLength"/></geometry></planView>
<elevationProfile><elevation s="0" a="1" b="0.01" c="0" d="0"/></elevationProfile>
<lateralProfile><superelevation s="0" a="0.01" b="0" c="0" d="0"/></lateralProfile>
<objects><tunnel s="10" length="20"/><bridge s="50" length="9"/></objects></road></OpenDRIVE>)"};
}

/// Level ground about the place of the seeds.
Snapshot mapped_plain() {
  const auto level = [](const Window& /*window*/, std::span<std::int32_t> heights) {
    std::ranges::fill(heights, 0);
    return Result<void>();
  };
  return World::from_samples({.origin = {-512, -512},
                              .columns = 129,
                              .rows = 129,
                              .sample_spacing = 8,
                              .crs = "+proj=tmerc +lat_0=48 +lon_0=15 +datum=WGS84",
                              .read = level})
      .value()
      .snapshot();
}

bool read_map(std::string_view bytes) {
  static const Snapshot ground = mapped_plain();
  const TemporaryFile file(bytes, ".osm");
  Result<Network> network = read_network(file.path(), ground, {.waterways = true});
  if (!network) return bool(read_line(file.path(), ground));
  network->name = "map";
  const Result<Snapshot> laid = ground.with(*network, {.progress = impatience()});
  return laid || laid.error().code == ErrorCode::cancelled;
}

/// OpenStreetMap's XML, Overpass's JSON, GeoJSON and GPX.
Texts map_seeds() {
  return {
      R"(<osm><node id="1" lat="48" lon="15"/><node id="2" lat="48" lon="15.001"/><node id="3" lat="48" lon="15.002"/>
<node id="4" lat="48.001" lon="15.001"/><node id="5" lat="47.999" lon="15.0015"/><node id="6" lat="48.001" lon="15.0015"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="primary"/><tag k="lanes" v="2"/><tag k="width" v="7 m"/></way>
<way id="2"><nd ref="2"/><nd ref="4"/><tag k="highway" v="track"/><tag k="name" v="a"/></way>
<way id="3"><nd ref="5"/><nd ref="6"/><tag k="waterway" v="stream"/></way></osm>)",
      R"({"elements":[{"type":"way","id":1,"nodes":[1,2],"tags":{"railway":"rail","gauge":"1435","bridge":"yes","layer":"1"}},
{"type":"node","id":1,"lat":48,"lon":15},{"type":"node","id":2,"lat":48,"lon":15.001},
{"type":"way","id":2,"geometry":[{"lat":48.001,"lon":15},{"lat":48.001,"lon":15.001}],"tags":{"highway":"service","tunnel":"yes"}}]})",
      R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"highway":"residential"},
"geometry":{"type":"MultiLineString","coordinates":[[[15,48,1],[15.001,48,2]]]}}]})",
      R"(<gpx><trk><name>a</name><trkseg><trkpt lat="48" lon="15"><ele>1</ele></trkpt><trkpt lat="48" lon="15.001"/></trkseg></trk></gpx>)"};
}

bool read_scene(std::string_view bytes) {
  return bool(read_vox(TemporaryFile(bytes, ".vox").path()));
}

Texts scene_seeds() {
  const auto words = [](std::initializer_list<std::int32_t> values) {
    return std::string(reinterpret_cast<const char*>(values.begin()), 4 * values.size());
  };
  const auto size = [&](const std::string& bytes) {
    return words({static_cast<std::int32_t>(bytes.size())});
  };
  const auto chunk = [&](const char* name, const std::string& body) {
    return name + size(body) + words({0}) + body;
  };
  const auto text = [&](const std::string& letters) { return size(letters) + letters; };
  const std::string parts =
      chunk("SIZE", words({2, 2, 2})) + chunk("XYZI", words({2, 0x01000000, 0x02010101})) +
      chunk("nTRN",
            words({0, 0, 1, -1, 0, 1, 2}) + text("_t") + text("1 2 3") + text("_r") + text("17")) +
      chunk("nGRP", words({1, 0, 1, 2})) + chunk("nSHP", words({2, 0, 1, 0, 0})) +
      chunk("RGBA", std::string(1024, 'x'));
  return {"VOX " + words({150}) + "MAIN" + words({0}) + size(parts) + parts};
}

bool read_gltf(std::string_view bytes) {
  const Result<TexturedModel> model = read_model({TemporaryFile(bytes, ".gltf").path()});
  return model && apply_to_a_plain({InstanceType{.name = "a", .own_model = *model}});
}

/// Four corners as floats, and then six indices as bytes.
Texts gltf_seeds() {
  return {R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,2]}],
"nodes":[{"name":"a_LOD0","children":[1],"rotation":[0,0,0,1],"scale":[1,-1,2]},{"mesh":0,"translation":[0,1,0]},{"name":"a_LOD1","mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":0,"TEXCOORD_0":0,"COLOR_0":0},"indices":1,"material":0},{"attributes":{"POSITION":0},"mode":5}]}],
"materials":[{"alphaMode":"MASK","alphaCutoff":0.4,"doubleSided":true,"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,1,1],"roughnessFactor":0.5}}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},{"bufferView":1,"byteOffset":0,"componentType":5121,"count":6,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":48,"byteStride":12},{"buffer":0,"byteOffset":48,"byteLength":6}],
"buffers":[{"byteLength":54,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAECAgED"}]})"};
}

/// The first byte chooses the kind.
bool read_raw(std::string_view bytes) {
  constexpr std::array extensions{".raw", ".r16", ".r32", ".ter", ".xyz"};
  if (bytes.empty()) return false;
  const TemporaryFile file(bytes.substr(1),
                           extensions[static_cast<unsigned char>(bytes[0]) % extensions.size()]);
  return bool(import_elevation({file.path()}, {.nodata = 0}));
}

Texts raw_seeds() {
  using namespace std::string_literals;
  return {"2" + std::string(25, 'a'), "3" + std::string(32, 'b'), "4" + std::string(36, 'A'),
          "5TERRAGENTERRAIN SIZE\1\0\0\0ALTW\0\1\0\0abcdefgh"s,
          "6x y z\n0 0 1\n2 0 1\n0 2 1\n2 2 3"};
}

bool read_rows(std::string_view text) {
  const bool has_rays = bool(parse_rays(text));
  const bool has_places = bool(parse_placements(text));
  return parse_points(text) || has_rays || has_places;
}

Texts row_seeds() {
  return {"Survey 1\r\nEasting (m);Northing\r\n1,5;2.000,25\r\n",
          "x,y,type,scale\n1,2,\"a,b\",1e0\n# c\n", "1 2 3 0 0 -1 50\n",
          std::string("\xFF\xFE\x31\0,\0\x32\0", 8)};
}

}  // namespace

std::vector<Target> file_targets() {
  return {{"edits", read_edits, edit_seeds},
          {"recipes", read_recipe, recipe_seeds},
          {"landxml", read_alignment, landxml_seeds},
          {"opendrive", read_alignment, opendrive_seeds},
          {"maps", read_map, map_seeds},
          {"vox", read_scene, scene_seeds},
          {"gltf", read_gltf, gltf_seeds},
          {"raw", read_raw, raw_seeds},
          {"rows", read_rows, row_seeds}};
}

}  // namespace berm::fuzz
