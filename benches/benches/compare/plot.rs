//! The starvation sweep beside Node's, as a picture.

use std::path::Path;

use plotters::prelude::*;

use crate::Result;
use crate::peer::{JSLOOP, NODE, Peer};
use crate::tables::Sizes;

const CHAINS: [(&str, &str, RGBColor); 3] = [
    ("starve_microtasks", "microtasks", RGBColor(213, 94, 0)),
    ("starve_ticks", "nextTick", RGBColor(0, 114, 178)),
    ("starve_slices", "slices that yield", RGBColor(0, 158, 115)),
];

pub fn starvation(peers: &[Peer], sizes: Sizes) -> Result {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("starvation.svg");
    let longest = sizes.of(10_000_000);
    let area = SVGBackend::new(&path, (760, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption("How long a 0 ms timer waits behind a chain of jobs", ("sans-serif", 22))
        .margin(16)
        .margin_right(40)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d((1..longest).log_scale(), (0.5..1000.0).log_scale())?;
    let font = ("sans-serif", 15);
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).label_style(font).x_desc("jobs in the chain").y_desc("wait (ms)");
    mesh.y_label_formatter(&|ms| format!("{ms:.0}")).draw()?;

    for peer in [JSLOOP, NODE].into_iter().filter(|peer| *peer == JSLOOP || peers.contains(peer)) {
        for (workload, title, colour) in CHAINS {
            let lengths =
                std::iter::successors(Some(1), |n| Some(n * 10)).take_while(|&n| n <= longest);
            let wait = |n| Ok((n, peer.measure(workload, n)?.ok_or("no starvation figure")?));
            let points = lengths.map(wait).collect::<Result<Vec<_>>>()?;
            let (line, gap) = if peer == JSLOOP {
                (colour.stroke_width(3), 0)
            } else {
                (colour.stroke_width(2), 5)
            };
            chart
                .draw_series(DashedLineSeries::new(points, 6, gap, line))?
                .label(format!("{}: {title}", peer.0))
                .legend(move |(x, y)| {
                    plotters::element::DashedPathElement::new([(x, y), (x + 24, y)], 6, gap, line)
                });
        }
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperLeft)
        .background_style(WHITE)
        .label_font(font)
        .draw()?;
    area.present()?;
    println!("\nThe starvation sweep is in {}", path.display());
    Ok(())
}
