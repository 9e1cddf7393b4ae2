use orders::{Contract, Message};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match Message::parse(&std::fs::read("order.json")?)? {
        Message::OrderPlaced(order) => println!("placed: {} x {}", order.order_id, order.quantity),
        Message::OrderCancelled(order) => println!("cancelled: {}", order.order_id),
    }
    Ok(())
}
