//! The storage node prints each message that it reads, and answers those that ask for an answer.

use std::error::Error;
use std::net::{TcpListener, TcpStream};

use sync::{BatchAck, BatchAckMessage, Contract, Heartbeat, HeartbeatMessage, Message, CURRENT_SCHEMA_VERSION};

fn main() -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("version {CURRENT_SCHEMA_VERSION} listening on ws://{}", listener.local_addr()?);
    for stream in listener.incoming() {
        if let Err(error) = serve(stream?) {
            println!("connection ended: {error}");
        }
    }
    Ok(())
}

fn serve(stream: TcpStream) -> Result<(), Box<dyn Error>> {
    let mut socket = tungstenite::accept(stream)?;
    loop {
        let tungstenite::Message::Text(frame) = socket.read()? else { continue };
        match Message::parse(frame.as_bytes()) {
            Ok(message) => {
                println!("received {}", message.encode()?);
                if let Some(reply) = answer(message) {
                    socket.send(reply.encode()?.into())?;
                }
            }
            Err(error) => println!("dropped: {error}"),
        }
    }
}

/// A reply takes the ID of the message that it answers. A new type of message fails to compile until it is handled here.
fn answer(message: Message) -> Option<Message> {
    match message {
        Message::Heartbeat(beat) => Some(HeartbeatMessage::new(beat.message_id, Heartbeat::new("node-1")).into()),
        Message::EventBatch(batch) => {
            let mut ack = BatchAck::new(batch.payload.batch_id);
            ack.ok = Some(true);
            ack.last_origin_sequence = batch.payload.events.last().map(|event| event.origin_sequence);
            Some(BatchAckMessage::new(batch.message_id, ack).into())
        }
        Message::Error(_)
        | Message::BatchAck(_)
        | Message::SnapshotChunk(_)
        | Message::TombstoneAck(_)
        | Message::PurgeTombstone(_)
        | Message::RestoreTombstone(_) => None,
    }
}
