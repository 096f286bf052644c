//! The merge algorithm word for word, to hold the fast one to.

use atlasbox::Rect;

pub fn literal_merge(area: Rect, is_of_interest: impl Fn(i32, i32) -> bool) -> Vec<Rect> {
    let touch = |a: Rect, b: Rect| {
        a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom()
    };
    let mut list: Vec<Rect> = Vec::new();
    for y in area.y..area.bottom() {
        for x in (area.x..area.right()).filter(|&x| is_of_interest(x, y)) {
            let mut current = Rect::new(x, y, 1, 1);
            list.retain(|&listed| {
                let is_absorbed = touch(listed, current);
                if is_absorbed {
                    current = current.union(listed);
                }
                !is_absorbed
            });
            list.push(current);
        }
    }
    list
}
