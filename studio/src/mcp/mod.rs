//! A Model Context Protocol server, so that an assistant can author through the same edits and the same checklist.

mod art;
mod export;
mod importing;
mod lab;
mod outline;
mod output;
mod picture;
mod reading;
mod testing;
mod triggers;
mod undo;
mod writing;

use crate::operations::sharing;
use arena_content::{Error, Id, Project, Result, Store, schema_of, words};
use arena_runtime::lab::Monitor;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::Mutex;

const INSTRUCTIONS: &str = "Arena Studio turns a top-down map into a multiplayer game mode. An arena is one mode on one map; markers \
    belong to the map. Start with describe_modes and list. To build an arena: save a map and an arena, place its markers (or \
    place_for_me), check, then playtest. For rules that no stock mode has, read describe_triggers. Records refer to each other by name. Every tool that writes is a dry run unless \
    dry_run is false. Set `short` to true on every tool that has it: the full replies of describe_kind, read, read_arena, \
    see_map and the tools that write can fill your context. A short write gives an `undo_id` for the undo tool, and a \
    full one an `undo` list that save takes.";
const CANCELLED: &str = "the call was cancelled";

/// The project, and what this assistant has seen of it.
struct McpSession {
    store: Store,
    /// The revision of each record as it was last read or saved here.
    seen: HashMap<Id, String>,
    undos: undo::Undos,
    /// Of the call that is being answered.
    monitor: Arc<Monitor>,
}

impl McpSession {
    fn project(&self) -> Arc<Project> {
        self.store.project().clone()
    }

    /// Long work asks this as it goes, and a write just before it is made.
    fn stop_if_cancelled(&self) -> Result<()> {
        if self.monitor.is_cancelled() { Err(Error::cancelled(CANCELLED)) } else { Ok(()) }
    }
}

enum Answer {
    Json(Value),
    Picture(Value, Vec<u8>),
}

/// One tool. Its fields are its arguments, and its doc comment is what the assistant reads.
trait McpTool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const WRITES: bool = false;

    fn answer(self, session: &mut McpSession) -> Result<Answer>;

    fn schema(_: &Project) -> Value {
        schema_of::<Self>()
    }
}

type Call = fn(Value, &mut McpSession) -> Result<Answer>;

fn tool<T: McpTool>(project: &Project) -> (Tool, Call) {
    let schema = T::schema(project).as_object().cloned().unwrap_or_default();
    let about = schema.get("description").and_then(Value::as_str).unwrap_or_default().replace('\n', " ");
    let call: Call = |arguments, session| {
        serde_json::from_value::<T>(arguments)
            .map_err(|error| Error::Request(format!("the arguments of {} are wrong: {error}", T::NAME)))?
            .answer(session)
    };
    (
        Tool::new(T::NAME, about, Arc::new(schema))
            .with_annotations(ToolAnnotations::new().read_only(!T::WRITES).open_world(false)),
        call,
    )
}

struct McpServer {
    session: Arc<Mutex<McpSession>>,
    tools: Vec<(Tool, Call)>,
}

impl ServerHandler for McpServer {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("arena-studio", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|(tool, _)| tool.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown = || {
            ErrorData::invalid_params(
                format!(
                    "there is no tool called \"{}\"{}",
                    request.name,
                    words::suggestion(&request.name, self.tools.iter().map(|(tool, _)| &tool.name))
                ),
                None,
            )
        };
        let (session, (_, call)) =
            (self.session.clone(), self.tools.iter().find(|(tool, _)| tool.name == request.name).ok_or_else(unknown)?);
        let (call, arguments) = (*call, request.arguments.unwrap_or_default());
        // Calls take their turns in the order in which they came. Nobody hears the reply to a cancelled one.
        let cancelled = || ErrorData::internal_error(CANCELLED, None);
        let mut session = context.ct.run_until_cancelled(session.lock_owned()).await.ok_or_else(cancelled)?;
        let monitor = Arc::new(Monitor::default());
        session.monitor = monitor.clone();
        // On another thread, so that pings and cancellations are heard while the Lab runs.
        let answer = tokio::task::spawn_blocking(move || {
            session.stop_if_cancelled()?;
            session.store.refresh()?;
            sharing::catch_up(&mut session.store);
            call(arguments.into(), &mut session)
        });
        let Some(answer) = context.ct.run_until_cancelled(answer).await else {
            monitor.cancel();
            return Err(cancelled());
        };
        let result = match answer.map_err(|error| ErrorData::internal_error(error.to_string(), None))? {
            Ok(Answer::Json(value)) => CallToolResult::structured(value),
            Ok(Answer::Picture(value, png)) => {
                let mut result = CallToolResult::structured(value);
                result.content.push(ContentBlock::image(
                    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, png),
                    "image/png",
                ));
                result
            }
            Err(Error::Refused { record, refusal }) => CallToolResult::structured_error(
                json!({ "error": format!("{record} was not saved: {refusal}"), "field": refusal.field, "reason": refusal.reason }),
            ),
            Err(error) => CallToolResult::structured_error(json!({ "error": error.to_string() })),
        };
        Ok(result.into())
    }
}

/// Serves on standard input and output until the assistant hangs up.
pub fn serve(store: Store, allow_write: bool) -> Result<()> {
    let tools = [
        tool::<reading::DescribeModes>,
        tool::<reading::DescribeKind>,
        tool::<triggers::DescribeTriggers>,
        tool::<reading::List>,
        tool::<reading::Read>,
        tool::<reading::ReadArena>,
        tool::<reading::SeeMap>,
        tool::<writing::SaveRecords>,
        tool::<writing::NewMap>,
        tool::<importing::ImportMap>,
        tool::<art::ImportFile>,
        tool::<writing::Paint>,
        tool::<art::PaintTiles>,
        tool::<writing::PlaceMarkers>,
        tool::<writing::PlaceForMe>,
        tool::<undo::Undo>,
        tool::<testing::Check>,
        tool::<testing::Playtest>,
        tool::<triggers::Trace>,
        tool::<lab::Lab>,
        tool::<lab::Matchups>,
        tool::<lab::Sweep>,
        tool::<lab::Tune>,
        tool::<lab::Mend>,
        tool::<writing::Publish>,
        tool::<export::ExportGame>,
    ];
    let tools = tools.map(|tool| tool(store.project())).into();
    let agent = McpServer {
        session: Arc::new(Mutex::new(McpSession {
            store: if allow_write { store } else { store.read_only() },
            seen: HashMap::new(),
            undos: undo::Undos::default(),
            monitor: Arc::default(),
        })),
        tools,
    };
    let failed = |error: &dyn std::fmt::Display| Error::Request(format!("the assistant's connection failed: {error}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| failed(&error))?;
    let (output, mut write_errors) = output::Output::new();
    let serving = async {
        let running = agent.serve((tokio::io::stdin(), output)).await.map_err(|error| failed(&error))?;
        running.waiting().await.map(drop).map_err(|error| failed(&error))
    };
    let outcome = runtime.block_on(async {
        let (served, unwritten) = tokio::select! {
            Some(error) = write_errors.recv() => (Ok(()), Some(error)),
            served = serving => (served, write_errors.try_recv().ok()),
        };
        unwritten.map_or(served, |error| arena_runtime::terminal::delivered(Err(error)))
    });
    // A batch of matches that nobody is waiting for any more must not keep the program alive.
    runtime.shutdown_background();
    outcome
}
