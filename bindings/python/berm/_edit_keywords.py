"""The keywords of each edit, for type checkers. scripts/edit_keywords.py generates this file."""

# ruff: noqa: E501
# fmt: off

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, cast, overload

import numpy as np
from numpy.typing import NDArray

from .values import Applied, File

Integer: TypeAlias = "int | np.integer[Any]"
Number: TypeAlias = "float | np.number[Any]"
Boolean = bool | np.bool_
Keys = Mapping[str, Any]


class Apply(Protocol):
    @overload
    def __call__(
        self,
        op: Literal["corridor"],
        *,
        name: str,  # It takes the place of any feature of this name.
        curve_radius: Number = ...,  # Corners get arcs of up to this radius.
        transition: Number = ...,  # The length of the clothoids beside each arc.
        profile: Keys | str | Number = ...,  # How to fit the heights to the ground; or which of a file's profiles to take.
        file: File = ...,  # A file that holds the line, in place of points.
        select: object = ...,  # Which of the file's lines: a name, an id or "longest".
        crs: str = ...,  # What the file is in, in place of what it says.
        unit: str = ...,  # The unit of length that a DXF drawing is in.
        z_scale: Number | None = ...,  # The metres in one unit of the file's heights.
        levels: Sequence[Keys] | NDArray[Any] = ...,  # Heights by station, in place of the points' own.
        points: Sequence[Sequence[Number] | NDArray[Any] | Keys] | NDArray[Any] = ...,  # The line, as [x, y, z]. With "levels" or a "profile", [x, y] will do.
        min_radius: Number = ...,  # A line with a tighter curve is refused.
        half_width: Number | Sequence[Number] | NDArray[Any] = ...,  # From the line to the formation's edges: [left, right], or one number for both.
        cut_slope: Number = ...,  # Metres across for each metre up, in a cutting.
        fill_slope: Number = ...,  # Metres across for each metre down, on a bank.
        reach: Number = ...,  # How far a batter may run. Past it stands a wall.
        ditch: Keys = ...,  # A ditch beside the formation, in a cutting.
        benches: Keys = ...,  # Level steps on a tall batter.
        paved: Number | None = ...,  # From the line to the edge of a road's asphalt.
        left: Keys = ...,  # The left side, where it differs.
        right: Keys = ...,  # The right side, where it differs.
        sections: Sequence[Keys] | NDArray[Any] = ...,  # Sections by station. What one lacks is the line's own.
        cant: Sequence[Keys] | NDArray[Any] = ...,  # The formation's tilt, by station.
        equations: Sequence[Keys] | NDArray[Any] = ...,  # Jumps in the stations, in their order.
        start_station: Number = ...,  # The station of the first point.
        running: Literal["track", "road", "none"] = ...,  # What is built on it; "road" if it has a width or lanes.
        width: Number = ...,  # Of a road's asphalt; by default the formation's.
        lanes: Integer = ...,  # Of a road; without a width, each is 3.5 m.
        tracks: Integer = ...,  # Of a railway; by default 2 on 9 m or more.
        track_spacing: Number = ...,  # Between the middles of two tracks.
        gauge: Number = ...,  # Between the rails of a track.
        closed: Boolean = ...,  # Whether it goes on from its last point to its first.
        in_network: Boolean = ...,  # Whether it goes with the network that its name starts with.
        spans: Sequence[Keys] | NDArray[Any] | Keys | Literal["auto"] = ...,  # Tunnels and bridges: a list, "auto", or limits for "auto".
    ) -> Applied:
        """Lays a road or railway."""

    @overload
    def __call__(
        self,
        op: Literal["network"],
        *,
        name: str,  # Its lines are named after it, and it replaces any network of this name.
        max_grade: Number = ...,  # Fits every line within this, even one that has heights.
        cut_slope: Number = ...,  # Of every line, as for a corridor.
        fill_slope: Number = ...,  # Of every line, as for a corridor.
        reach: Number = ...,  # Of every line, as for a corridor.
        file: File = ...,  # A file of roads and railways, in place of lines.
        area: Sequence[Number] | NDArray[Any] | None = ...,  # Lines are cut to this, in the world's coordinates.
        tags: str | Sequence[str] | NDArray[Any] = ...,  # Only ways with one of these: "key=value", or "key".
        without: str | Sequence[str] | NDArray[Any] = ...,  # Leaves out the ways that have one of these tags.
        waterways: Boolean = ...,  # Whether its rivers, streams and canals are laid too.
        running: Literal["track", "road", "none"] = ...,  # What runs on a line whose tags do not say.
        crs: str = ...,  # What the file is in, in place of what it says.
        unit: str = ...,  # The unit of length that a DXF drawing is in.
        z_scale: Number | None = ...,  # The metres in one unit of the file's heights.
        lines: Sequence[Keys] | NDArray[Any] = ...,  # Its lines, each with the keys of a corridor.
        rivers: Sequence[object] | NDArray[Any] = ...,  # Its rivers, each with the keys of a river.
    ) -> Applied:
        """Lays many roads and railways, fitted together."""

    @overload
    def __call__(
        self,
        op: Literal["move_point"],
        *,
        name: str,  # The corridor's name.
        index: Integer,  # Which point; the first is 0.
        to: Sequence[Number] | NDArray[Any],  # Its new place. With [x, y], it keeps its height.
    ) -> Applied:
        """Moves one point of a corridor."""

    @overload
    def __call__(
        self,
        op: Literal["plate"],
        *,
        name: str,  # It takes the place of any feature of this name.
        polygon: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any],  # Its corners, either way round.
        height: Number,  # Its height at the first corner.
        gradient: Sequence[Number] | NDArray[Any] = ...,  # Its rise for each metre east and north.
        cut_slope: Number = ...,  # Metres across for each metre up, in a cutting.
        fill_slope: Number = ...,  # Metres across for each metre down, on a bank.
        reach: Number = ...,  # How far a batter may run. Past it stands a wall.
    ) -> Applied:
        """Lays a platform with batters."""

    @overload
    def __call__(
        self,
        op: Literal["river"],
        *,
        name: str,  # It replaces any feature of this name.
        points: Sequence[Sequence[Number] | NDArray[Any] | Keys] | NDArray[Any] = ...,  # From source to mouth, as [x, y]; or [x, y, z], with the water's height.
        from_: Sequence[Number] | NDArray[Any] | None = ...,  # A source, from which it finds its own way downhill.
        length: Number = ...,  # The furthest that it goes from such a source.
        width: Number | Sequence[Number] | NDArray[Any] = ...,  # Of the water; or [at the source, at the mouth].
        depth: Number | Sequence[Number] | NDArray[Any] = ...,  # Of the water; or [at the source, at the mouth].
        bank_slope: Number = ...,  # Metres across for each metre up its banks.
        reach: Number = ...,  # How far from the water its banks may run.
        bed: Literal["soil", "rock", "gravel", "sand", "mud", "ice", "paved", "formation", "cut", "fill"] = ...,  # The ground class of its bed.
        rounded: Boolean = ...,  # Whether it curves through its points.
        in_network: Boolean = ...,  # Whether it goes with the network that its name starts with.
    ) -> Applied:
        """Lays a river, with a bed and banks."""

    @overload
    def __call__(
        self,
        op: Literal["remove"],
        *,
        name: str,  # The feature's name.
    ) -> Applied:
        """Takes a feature, or a network, off the stack."""

    @overload
    def __call__(
        self,
        op: Literal["rename"],
        *,
        name: str,  # The feature's name.
        to: str,  # Its new name.
    ) -> Applied:
        """Gives a feature a name that no other has."""

    @overload
    def __call__(
        self,
        op: Literal["reorder"],
        *,
        name: str,  # The feature's name.
        index: Integer,  # Its new place in the stack, whose bottom is 0.
    ) -> Applied:
        """Moves a feature within the stack."""

    @overload
    def __call__(
        self,
        op: Literal["raise"],
        *,
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        amount: Number,  # The metres to add; less than 0 lowers.
    ) -> Applied:
        """Adds metres to the ground."""

    @overload
    def __call__(
        self,
        op: Literal["smooth"],
        *,
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        strength: Number = ...,  # The share of the way to go.
    ) -> Applied:
        """Moves posts to the mean of those about them."""

    @overload
    def __call__(
        self,
        op: Literal["flatten"],
        *,
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        height: Number,  # The height to move to.
        strength: Number = ...,  # The share of the way to go.
    ) -> Applied:
        """Moves posts to one height."""

    @overload
    def __call__(
        self,
        op: Literal["ramp"],
        *,
        from_: Sequence[Number] | NDArray[Any],  # One end, with its height.
        to: Sequence[Number] | NDArray[Any],  # The other end, with its height.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        strength: Number = ...,  # The share of the way to go.
    ) -> Applied:
        """Moves posts to an even slope."""

    @overload
    def __call__(
        self,
        op: Literal["stamp"],
        *,
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        noise: Keys = ...,  # The noise to add, as in a recipe.
        seed: Integer = ...,  # The seed of the noise.
        file: File = ...,  # A heightmap, stretched over the brush.
        nodata: Number | Literal["none"] | None = ...,  # A value that means no data; "none" says that there is none.
        encoding: Literal["terrain-rgb", "terrarium"] | None = ...,  # How a colour image holds heights.
        fill: Literal["none", "interior", "all"] | None = ...,  # Which voids to fill.
        byte_order: Literal["little", "big"] | None = ...,  # The byte order of a RAW file.
        sample_type: Literal["uint8", "uint16", "int16", "uint24", "int24", "uint32", "int32", "float32", "float64"] | None = ...,  # The type of a RAW file's samples.
        tile_order: Literal["north-first", "south-first"] | None = ...,  # Which row of a set of tiles is y0.
        size: Sequence[Integer] | NDArray[Any] | None = ...,  # The [columns, rows] of a RAW file.
        flip: Boolean = ...,  # Whether the rows are the other way up than is usual.
        crs: str = ...,  # What a file that names no coordinate system is in.
        z_scale: Number | None = ...,  # The metres in one unit of the file's values.
        same_datum: Boolean = ...,  # Whether to join different vertical datums.
        select: object = ...,  # Which of the file's surfaces, bands, channels or rasters.
        amount: Number = ...,  # What the file's highest sample adds; its lowest adds 0.
    ) -> Applied:
        """Adds noise, or a heightmap scaled to an amount."""

    @overload
    def __call__(
        self,
        op: Literal["erode"],
        *,
        area: Sequence[Number] | NDArray[Any] | None = ...,  # Where it acts, in place of a brush.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number = ...,  # How far it acts; more than 0.
        strength: Number = ...,  # How long it rains.
        size: Number | None = ...,  # About how far apart its largest channels are.
        slump: Number = ...,  # Slopes that are steeper than so many degrees slump.
        worn: str = ...,  # A paint layer for its channels.
        deposited: str = ...,  # A paint layer for what it lays down.
        seed: Integer = ...,  # Another seed gives other channels.
    ) -> Applied:
        """Cuts channels and lays fans, as rain would."""

    @overload
    def __call__(
        self,
        op: Literal["paint"],
        *,
        layer: str,  # grass, dirt, rock, sand, snow, or a layer that was added.
        strength: Number = ...,  # The share of the way to go.
        area: Sequence[Number] | NDArray[Any] | None = ...,  # It acts only within this, and a mask with no place on the map is stretched over it.
        polygon: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # It acts within these corners.
        polygons: Sequence[Keys] | NDArray[Any] = ...,  # It acts within any of these.
        file: File = ...,  # It acts within the polygons of this GIS file.
        tags: str | Sequence[str] | NDArray[Any] = ...,  # Only those with one of these: "key=value", or "key".
        without: str | Sequence[str] | NDArray[Any] = ...,  # Leaves out those that have one of these tags.
        mask: File = ...,  # It acts where this picture or GIS raster is white.
        crs: str = ...,  # What the file or the mask is in, in place of what it says.
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number = ...,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
    ) -> Applied:
        """Lays a paint layer."""

    @overload
    def __call__(
        self,
        op: Literal["class"],
        *,
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        class_: Literal["soil", "rock", "gravel", "sand", "mud", "ice", "paved", "formation", "cut", "fill"],  # The class that the cells get.
    ) -> Applied:
        """Sets the class of cells."""

    @overload
    def __call__(
        self,
        op: Literal["hole"],
        *,
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
        open: Boolean = ...,  # Whether the cells become holes, or ground again.
    ) -> Applied:
        """Opens or closes cells."""

    @overload
    def __call__(
        self,
        op: Literal["paint_layer"],
        *,
        name: str,  # The layer's name.
        albedo: File | None = ...,  # A picture of its colours, or one colour as "#rrggbb". Null takes it away.
        normal: File | None = ...,  # A normal map, with green up as in OpenGL. Null takes it away.
        roughness: Number | File | None = ...,  # From 0 for a mirror to 1 for matt, or a picture of that.
        scale: Number | None = ...,  # The metres from one repeat of its pictures to the next.
    ) -> Applied:
        """Adds a paint layer, or gives it textures."""

    @overload
    def __call__(
        self,
        op: Literal["material"],
        *,
        name: str,  # A paint layer, a ground class or a structure's material.
        albedo: File | None = ...,  # A picture of its colours, or one colour as "#rrggbb". Null takes it away.
        normal: File | None = ...,  # A normal map, with green up as in OpenGL. Null takes it away.
        roughness: Number | File | None = ...,  # From 0 for a mirror to 1 for matt, or a picture of that.
        scale: Number | None = ...,  # The metres from one repeat of its pictures to the next.
    ) -> Applied:
        """Gives textures to a layer, a class or a structure."""

    @overload
    def __call__(
        self,
        op: Literal["import"],
        *,
        file: File,  # An elevation file.
        nodata: Number | Literal["none"] | None = ...,  # A value that means no data; "none" says that there is none.
        encoding: Literal["terrain-rgb", "terrarium"] | None = ...,  # How a colour image holds heights.
        fill: Literal["none", "interior", "all"] | None = ...,  # Which voids to fill.
        byte_order: Literal["little", "big"] | None = ...,  # The byte order of a RAW file.
        sample_type: Literal["uint8", "uint16", "int16", "uint24", "int24", "uint32", "int32", "float32", "float64"] | None = ...,  # The type of a RAW file's samples.
        tile_order: Literal["north-first", "south-first"] | None = ...,  # Which row of a set of tiles is y0.
        size: Sequence[Integer] | NDArray[Any] | None = ...,  # The [columns, rows] of a RAW file.
        flip: Boolean = ...,  # Whether the rows are the other way up than is usual.
        crs: str = ...,  # What a file that names no coordinate system is in.
        z_scale: Number | None = ...,  # The metres in one unit of the file's values.
        same_datum: Boolean = ...,  # Whether to join different vertical datums.
        select: object = ...,  # Which of the file's surfaces, bands, channels or rasters.
        at: Sequence[Number] | NDArray[Any] | None = ...,  # Where a heightmap's south-west sample goes.
        spacing: Number | None = ...,  # The distance between a heightmap's samples.
        z_offset: Number | None = ...,  # The metres to add to each height.
    ) -> Applied:
        """Replaces the ground with a raster."""

    @overload
    def __call__(
        self,
        op: Literal["instance_type"],
        *,
        name: str,  # It takes the place of any type of this name.
        kind: Literal["foliage", "mesh", "actor"] = ...,  # Foliage has one scale; a mesh and an actor have three.
        mode: Literal["follow", "hide_only", "fixed"] = ...,  # How it follows edits to the ground.
        align: Boolean = ...,  # Whether it leans with the triangle under it.
        max_tilt: Number = ...,  # The most that it leans, in degrees.
        max_slope: Number = ...,  # It is hidden when its ground steepens past this.
        clear_margin: Number = ...,  # How far from a feature it is cleared.
        model: Literal["conifer", "broadleaf", "bush", "rock", "post"] | None = ...,  # The built-in model that stands for it.
        height: Number | None = ...,  # Its height at scale 1.
        model_file: File | Sequence[File] | None = ...,  # A .glb, or up to four from the finest to the coarsest. Null gives the built-in model back.
    ) -> Applied:
        """Adds or changes a type of foliage or object."""

    @overload
    def __call__(
        self,
        op: Literal["place"],
        *,
        type: str = ...,  # The type of those that name none of their own.
        placements: Sequence[Keys] | NDArray[Any] = ...,  # Any number of instances, each with its own keys.
        offset: Number = ...,  # Its height above the ground.
        heading: Number = ...,  # Degrees anticlockwise from east.
        pitch: Number = ...,  # Degrees about its own y axis.
        roll: Number = ...,  # Degrees about its own x axis.
        scale: Number | Sequence[Number] | NDArray[Any] = ...,  # One number, or one for each of its axes.
        file: File = ...,  # Rows of x and y, one for each instance.
        at: Sequence[Number] | NDArray[Any] = ...,  # Where one instance stands.
    ) -> Applied:
        """Places one instance, a list of them, or those of a file."""

    @overload
    def __call__(
        self,
        op: Literal["scatter"],
        *,
        type: str,  # The type of the instances.
        spacing: Number = ...,  # There is one to each square of this side.
        seed: Integer = ...,  # The seed of the pattern.
        height: Keys | None = ...,  # The heights at which they grow.
        slope: Keys | None = ...,  # The slopes on which they grow, in degrees.
        biome: Keys | None = ...,  # The biome values at which they grow.
        cluster: Keys | None = ...,  # The nearness to a cluster at which they grow.
        room: Keys | None = ...,  # The nearness to a room at which they grow.
        path: Keys | None = ...,  # The nearness to a path at which they grow.
        paint: str = ...,  # They grow as thickly as this layer is painted.
        classes: Sequence[Literal["soil", "rock", "gravel", "sand", "mud", "ice", "paved", "formation", "cut", "fill"]] | NDArray[Any] = ...,  # They grow on these classes alone.
        clumps: Keys | None = ...,  # Gathers them into woods and glades.
        scale: Sequence[Number] | NDArray[Any] = ...,  # The least and the greatest scale.
        heading: Sequence[Number] | NDArray[Any] = ...,  # The least and the greatest heading.
        lean: Number = ...,  # The most pitch and roll, either way.
        offset: Number = ...,  # Their height above the ground.
        area: Sequence[Number] | NDArray[Any] | None = ...,  # What to fill, as [x0, y0, x1, y1].
        on_features: Boolean = ...,  # Whether they may stand on features.
        under_water: Boolean = ...,  # Whether they may stand under water.
        polygon: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # It acts within these corners.
        polygons: Sequence[Keys] | NDArray[Any] = ...,  # It acts within any of these.
        file: File = ...,  # It acts within the polygons of this GIS file.
        tags: str | Sequence[str] | NDArray[Any] = ...,  # Only those with one of these: "key=value", or "key".
        without: str | Sequence[str] | NDArray[Any] = ...,  # Leaves out those that have one of these tags.
        mask: File = ...,  # It acts where this picture or GIS raster is white.
        crs: str = ...,  # What the file or the mask is in, in place of what it says.
    ) -> Applied:
        """Fills an area with instances."""

    @overload
    def __call__(
        self,
        op: Literal["erase"],
        *,
        ids: Sequence[Integer] | NDArray[Any] = ...,  # The ids of the instances, in place of a brush.
        id: Integer = ...,  # The id of one instance, in place of a brush.
        type: str = ...,  # The one type to take away; by default all.
        area: Sequence[Number] | NDArray[Any] | None = ...,  # It acts only within this, and a mask with no place on the map is stretched over it.
        polygon: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # It acts within these corners.
        polygons: Sequence[Keys] | NDArray[Any] = ...,  # It acts within any of these.
        file: File = ...,  # It acts within the polygons of this GIS file.
        tags: str | Sequence[str] | NDArray[Any] = ...,  # Only those with one of these: "key=value", or "key".
        without: str | Sequence[str] | NDArray[Any] = ...,  # Leaves out those that have one of these tags.
        mask: File = ...,  # It acts where this picture or GIS raster is white.
        crs: str = ...,  # What the file or the mask is in, in place of what it says.
        at: Sequence[Number] | NDArray[Any] | None = ...,  # The one point at which it acts.
        path: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any] = ...,  # A line along which it acts, in place of one point.
        radius: Number = ...,  # How far it acts; more than 0.
        hardness: Number = ...,  # The share of the radius that gets the full effect.
    ) -> Applied:
        """Takes away instances, by brush, by region or by id."""

    @overload
    def __call__(
        self,
        op: Literal["blocks"],
        *,
        from_: Sequence[Integer] | NDArray[Any],  # The block at one corner.
        to: Sequence[Integer] | NDArray[Any],  # The block at the opposite corner.
        type: str,  # A type's name, "air", or a colour such as "#c08040".
        state: Integer = ...,  # It turns a plate, and is otherwise yours.
    ) -> Applied:
        """Fills a box with blocks, both corners included."""

    @overload
    def __call__(
        self,
        op: Literal["vox"],
        *,
        at: Sequence[Integer] | NDArray[Any] = ...,  # Where the least corner of its voxels goes.
        file: File,  # A .vox file.
    ) -> Applied:
        """Places a MagicaVoxel scene."""

    @overload
    def __call__(
        self,
        op: Literal["blocks_to_ground"],
        *,
        area: Sequence[Number] | NDArray[Any],  # What to fill, as [x0, y0, x1, y1].
        floor: Number | None = ...,  # The height to fill from; by default 8 blocks under it all.
        top: str = ...,  # The top block's type; by default it follows class and paint.
        soil: str = ...,  # The type under the top block.
        soil_depth: Integer = ...,  # How many blocks of soil there are.
        rock: str = ...,  # The type under the soil.
        water: str = ...,  # The type from the ground up to the water; empty for none.
    ) -> Applied:
        """Fills an area with blocks up to the ground."""

    @overload
    def __call__(
        self,
        op: Literal["block_grid"],
        *,
        origin: Sequence[Number] | NDArray[Any] = ...,  # The least corner of block [0, 0, 0].
        size: Number = ...,  # The side of a block.
    ) -> Applied:
        """Moves and scales all blocks."""

    @overload
    def __call__(
        self,
        op: Literal["atlas"],
        *,
        name: str,  # It takes the place of any sheet of this name.
        tile_size: Integer,  # The side of a tile, in pixels.
        pitch: Integer | None = ...,  # The pixels from one tile to the next; by default its side.
        margin: Integer = ...,  # The pixels from the top and left edges to the first tile.
        file: File,  # A picture, such as a PNG.
    ) -> Applied:
        """Adds a sheet of tiles."""

    @overload
    def __call__(
        self,
        op: Literal["block_animation"],
        *,
        name: str,  # It takes the place of any animation of this name.
        frames: Sequence[Integer | None] | NDArray[Any],  # Its tiles; null is a blank frame.
        divisor: Integer = ...,  # How many phases a frame lasts.
    ) -> Applied:
        """Adds a group of frames."""

    @overload
    def __call__(
        self,
        op: Literal["block_type"],
        *,
        name: str,  # It takes the place of any type of this name.
        shape: Literal["cube", "inner_box", "plate", "crossed_plates", "tip"] = ...,  # The shape of each block.
        opacity: Literal["opaque", "cut_out", "blended"] = ...,  # How its textures' alpha is drawn.
        atlas: str = ...,  # The sheet that its tiles are in; by default the built-in.
        tile: Integer | None = ...,  # The tile of all six faces. A face with null is not drawn.
        sides: Integer | None = ...,  # The tile of the four upright faces.
        west: Integer | None = ...,  # The tile of this one face.
        east: Integer | None = ...,  # The tile of this one face.
        south: Integer | None = ...,  # The tile of this one face.
        north: Integer | None = ...,  # The tile of this one face.
        bottom: Integer | None = ...,  # The tile of this one face.
        top: Integer | None = ...,  # The tile of this one face.
        animation: str = ...,  # The frames that its faces show in place of tiles.
        colour: str = ...,  # It multiplies its textures.
        glow: Number = ...,  # How much of its colour it gives off.
    ) -> Applied:
        """Adds or changes a type of block."""

    @overload
    def __call__(
        self,
        op: Literal["sea"],
        *,
        level: Number | None,  # Its height; null takes the sea away.
    ) -> Applied:
        """Sets the sea level."""

    @overload
    def __call__(
        self,
        op: Literal["lake"],
        *,
        name: str,  # It takes the place of any lake of this name.
        polygon: Sequence[Sequence[Number] | NDArray[Any]] | NDArray[Any],  # Its corners, either way round.
        level: Number,  # The height of its water.
    ) -> Applied:
        """Lays level water over a polygon."""

    @overload
    def __call__(
        self,
        op: Literal["remove_lake"],
        *,
        name: str,  # The lake's name.
    ) -> Applied:
        """Takes a lake away."""

    @overload
    def __call__(self, op: Keys | Iterable[Keys]) -> Applied:
        """Makes an edit that is given as a dict; or a list of them, as one step."""


def with_edit_keywords(method: Callable[..., Applied]) -> Apply:
    """Changes only what a type checker sees of the method."""
    return cast(Apply, method)
